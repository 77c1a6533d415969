<?xml version="1.0" encoding="UTF-8"?>
<!-- Copies a Camel component and its libraries into a folder: mvn -f component.xml -Dcomponent=ftp -Dinto=FOLDER -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tracklight</groupId>
    <artifactId>tracklight-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>tracklight-camel-component</artifactId>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>org.apache.camel</groupId>
      <artifactId>camel-${component}</artifactId>
      <version>${camel.version}</version>
    </dependency>
  </dependencies>

  <build>
    <defaultGoal>dependency:copy-dependencies</defaultGoal>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <configuration>
          <outputDirectory>${into}</outputDirectory>
          <includeScope>runtime</includeScope>
          <excludeGroupIds>org.slf4j,org.jspecify</excludeGroupIds>
          <!-- The plug-in has these. -->
          <excludeArtifactIds>camel-api,camel-support,camel-util,camel-management-api,camel-file</excludeArtifactIds>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
