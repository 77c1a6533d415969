<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tracklight</groupId>
    <artifactId>tracklight-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>tracklight-integration-tests</artifactId>
  <description>Tests that run the tracklight command against real components.</description>

  <dependencies>
    <dependency>
      <groupId>io.tracklight</groupId>
      <artifactId>tracklight-cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.tracklight</groupId>
      <artifactId>tracklight-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-csv</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka_2.13</artifactId>
      <version>${kafka.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-minicluster</artifactId>
      <version>${hadoop.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-clean-plugin</artifactId>
        <executions>
          <execution>
            <!-- With two executions, Failsafe can add to an earlier build's summary and fail for its tests. -->
            <id>forget-earlier-results</id>
            <phase>pre-integration-test</phase>
            <goals>
              <goal>clean</goal>
            </goals>
            <configuration>
              <excludeDefaultDirectories>true</excludeDefaultDirectories>
              <filesets>
                <fileset>
                  <directory>${project.build.directory}/failsafe-reports</directory>
                </fileset>
              </filesets>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <executions>
          <execution>
            <id>default</id>
            <configuration>
              <excludedGroups>cluster</excludedGroups>
            </configuration>
          </execution>
          <execution>
            <id>cluster</id>
            <goals>
              <goal>integration-test</goal>
            </goals>
            <configuration>
              <groups>cluster</groups>
              <jvm>${project.basedir}/src/test/namespace/bin/java</jvm>
              <environmentVariables>
                <TEST_JAVA_HOME>${java.home}</TEST_JAVA_HOME>
                <LC_ALL>C.UTF-8</LC_ALL>
              </environmentVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
