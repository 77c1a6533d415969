# The tracklight command as an image: docker build --tag tracklight .
FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    mvn --batch-mode --no-transfer-progress -Dquick -Dmaven.test.skip -Pdistribution \
        --projects distribution --also-make package \
    && mkdir /opt/tracklight \
    && tar -xzf cli/target/tracklight-*.tar.gz -C /opt/tracklight --strip-components=1

FROM eclipse-temurin:17-jre-noble
COPY --from=build /opt/tracklight /opt/tracklight
ENV PATH=/opt/tracklight/bin:$PATH XDG_CACHE_HOME=/var/cache
RUN install -d -o 1000 -g 1000 /var/cache/tracklight /work
# Storm's image has the same user, so the two can share a state folder.
USER 1000:1000
# The first start makes the class-data archive, which every container then has.
RUN tracklight --version
WORKDIR /work
ENTRYPOINT ["tracklight"]
CMD ["--help"]
