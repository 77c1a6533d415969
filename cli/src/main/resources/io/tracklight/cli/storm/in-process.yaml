# Takes the place of storm.yaml, so that one in the current folder does not change a run.
storm.cluster.mode: local
storm.local.hostname: localhost
worker.metrics: {}
topology.enable.message.timeouts: true
topology.disable.loadaware.messaging: true
topology.fall.back.on.java.serialization: false
