<?xml version="1.0" encoding="UTF-8"?>
<!-- Only names the jars that the benchmarks need. The harness copies them and calls javac itself. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>polystorm</groupId>
  <artifactId>bench-storm</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <properties>
    <storm.version>2.8.3</storm.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.storm</groupId>
      <artifactId>storm-server</artifactId>
      <version>${storm.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.storm</groupId>
      <artifactId>storm-client</artifactId>
      <version>${storm.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.storm</groupId>
      <artifactId>multilang-python</artifactId>
      <version>${storm.version}</version>
    </dependency>
  </dependencies>
</project>
