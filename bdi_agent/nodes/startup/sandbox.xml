<?xml version="1.0" encoding="UTF-8"?>
<!-- Fast DDS on loopback only, with no multicast, on ports that no ordinary ROS domain uses. -->
<dds>
  <profiles>
    <transport_descriptors>
      <transport_descriptor>
        <transport_id>loopback</transport_id>
        <type>UDPv4</type>
        <interfaceWhiteList><address>127.0.0.1</address></interfaceWhiteList>
        <maxInitialPeersRange>32</maxInitialPeersRange>
        <receiveBufferSize>4194304</receiveBufferSize>
      </transport_descriptor>
    </transport_descriptors>
    <participant profile_name="sandbox" is_default_profile="true">
      <rtps>
        <useBuiltinTransports>false</useBuiltinTransports>
        <userTransports><transport_id>loopback</transport_id></userTransports>
        <!-- Domains start at 7400 and lie 250 apart. -->
        <port><portBase>7560</portBase></port>
        <builtin>
          <!-- A newcomer that misses a node's greeting waits for its next announcement. By default
               that takes up to 3 s; much more often than this, and an idle node is not idle. -->
          <discovery_config>
            <leaseAnnouncement><sec>0</sec><nanosec>600000000</nanosec></leaseAnnouncement>
          </discovery_config>
          <metatrafficUnicastLocatorList>
            <locator><udpv4><address>127.0.0.1</address></udpv4></locator>
          </metatrafficUnicastLocatorList>
          <initialPeersList>
            <locator><udpv4><address>127.0.0.1</address></udpv4></locator>
          </initialPeersList>
        </builtin>
      </rtps>
    </participant>
    <!-- How soon the last message of a burst is sent again, if a full buffer has dropped it. -->
    <data_writer profile_name="sandbox" is_default_profile="true">
      <times><heartbeatPeriod><sec>0</sec><nanosec>200000000</nanosec></heartbeatPeriod></times>
    </data_writer>
  </profiles>
</dds>
