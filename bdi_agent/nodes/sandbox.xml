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
      </transport_descriptor>
      <transport_descriptor>
        <transport_id>memory</transport_id>
        <type>SHM</type>
        <!-- Room for several camera images. -->
        <segment_size>4194304</segment_size>
      </transport_descriptor>
    </transport_descriptors>
    <participant profile_name="sandbox" is_default_profile="true">
      <rtps>
        <useBuiltinTransports>false</useBuiltinTransports>
        <userTransports>
          <transport_id>memory</transport_id>
          <transport_id>loopback</transport_id>
        </userTransports>
        <!-- Domains start at 7400 and lie 250 apart. -->
        <port><portBase>7560</portBase></port>
        <builtin>
          <!-- A newcomer learns of a node from its next announcement, by default within 3 s. -->
          <discovery_config>
            <leaseAnnouncement><sec>0</sec><nanosec>300000000</nanosec></leaseAnnouncement>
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
  </profiles>
</dds>
