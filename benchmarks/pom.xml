<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tracklight</groupId>
    <artifactId>tracklight-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>tracklight-benchmarks</artifactId>
  <packaging>pom</packaging>
  <description>Tracklight beside Flink and hand-written Storm, on the same work.</description>

  <!-- A module for each engine, so that each runs on its own classpath. No peer depends on the product. -->
  <modules>
    <module>peers</module>
    <module>flink</module>
    <module>storm</module>
    <module>harness</module>
    <module>connectors</module>
    <module>live</module>
  </modules>
</project>
