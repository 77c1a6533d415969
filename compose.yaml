# A Storm cluster, its UI and Kafka on one machine, to try models on. docs/docker.md walks through it.
# Nothing here asks for a login, so ports are published on loopback only.
name: tracklight

x-storm: &storm
  image: storm:2.8.3-jre17
  # Storm's daemons exit when they lose ZooKeeper, and expect to be started again.
  restart: unless-stopped

services:
  # The Storm image's own settings look for the hosts `zookeeper` and `nimbus`.
  zookeeper:
    image: zookeeper:3.9.5
    restart: unless-stopped

  nimbus:
    <<: *storm
    command: [storm, nimbus, -c, storm.local.hostname=nimbus]
    depends_on: [zookeeper]
    healthcheck:
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/6627"]
      interval: 5s
      start_period: 2m

  supervisor:
    <<: *storm
    command: [storm, supervisor, -c, storm.local.hostname=supervisor]
    depends_on:
      nimbus: {condition: service_healthy}
    volumes:
      # Under /data, because the image gives all that is there to its user.
      - state:/data/tracklight

  ui:
    <<: *storm
    command: [storm, ui]
    depends_on:
      nimbus: {condition: service_healthy}
    ports: ["127.0.0.1:8080:8080"]

  kafka:
    image: apache/kafka:4.1.2
    restart: unless-stopped
    environment:
      CLUSTER_ID: dHJhY2tsaWdodC1rYWZrYQ
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      # The other containers connect to kafka:19092, and this machine to 127.0.0.1:9092.
      KAFKA_LISTENERS: INSIDE://:19092,OUTSIDE://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,OUTSIDE://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,OUTSIDE:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:19092", --list]
      interval: 15s
      start_period: 2m
    ports: ["127.0.0.1:9092:9092"]
    volumes:
      - kafka:/var/lib/kafka/data

  # The command, which `up` leaves out: docker compose run --rm tracklight ARGUMENTS
  tracklight:
    build: .
    image: tracklight
    profiles: [command]
    depends_on:
      supervisor: {condition: service_started}
      kafka: {condition: service_healthy}
    environment:
      KAFKA: kafka:19092
    volumes:
      - .:/work:ro
      - state:/data/tracklight

volumes:
  state:
  kafka:
