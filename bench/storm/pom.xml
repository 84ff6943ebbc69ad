<?xml version="1.0" encoding="UTF-8"?>
<!-- Only names the jars that the tests and benchmarks need. `make storm` copies them and calls javac itself. -->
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
      <artifactId>multilang-javascript</artifactId>
      <version>${storm.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.storm</groupId>
      <artifactId>multilang-python</artifactId>
      <version>${storm.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.storm</groupId>
      <artifactId>multilang-ruby</artifactId>
      <version>${storm.version}</version>
    </dependency>
  </dependencies>

  <!-- Flux cannot be a dependency, because the parent of its POM is not published. Its jars are
       self-contained, and this old version of the plugin copies them without reading that POM. -->
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>2.8</version>
        <configuration>
          <includeScope>runtime</includeScope>
          <outputDirectory>${into}/jars</outputDirectory>
          <artifactItems>
            <artifactItem>
              <groupId>org.apache.storm</groupId>
              <artifactId>flux-core</artifactId>
              <version>${storm.version}</version>
              <outputDirectory>${into}/flux</outputDirectory>
            </artifactItem>
            <artifactItem>
              <groupId>org.apache.storm</groupId>
              <artifactId>flux-wrappers</artifactId>
              <version>${storm.version}</version>
              <outputDirectory>${into}/flux</outputDirectory>
            </artifactItem>
          </artifactItems>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
