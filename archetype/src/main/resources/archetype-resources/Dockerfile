# Tracklight with this plug-in loaded. After `mvn package`:
#   docker build --tag ${artifactId} .
#   docker run --rm ${artifactId} nodes ${nodeName}
# The image `tracklight` is the one that the Dockerfile in Tracklight's own repository builds.
FROM tracklight
COPY target/${artifactId}.jar /opt/plugins/
ENV TRACKLIGHT_PLUGINS=/opt/plugins
