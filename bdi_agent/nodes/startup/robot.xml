<?xml version="1.0" encoding="UTF-8"?>
<!-- For our nodes on a robot whose user has no Fast DDS profile. sandbox.xml gives the reasons. -->
<dds>
  <profiles>
    <participant profile_name="bdi_agent" is_default_profile="true">
      <rtps>
        <builtin>
          <discovery_config>
            <leaseAnnouncement><sec>0</sec><nanosec>600000000</nanosec></leaseAnnouncement>
          </discovery_config>
        </builtin>
      </rtps>
    </participant>
    <data_writer profile_name="bdi_agent" is_default_profile="true">
      <times><heartbeatPeriod><sec>0</sec><nanosec>200000000</nanosec></heartbeatPeriod></times>
    </data_writer>
  </profiles>
</dds>
