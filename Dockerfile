# Build the jar first: mvn -DskipTests package
ARG BASE_IMAGE=eclipse-temurin:25-jre
FROM ${BASE_IMAGE}

COPY target/gpu-usher.jar bin/jvm.options /app/
# Records the classes that the webhook loads, which shortens every start. The run uses loopback only.
# Method profiles are left out: they make the cache larger, and the compilers busy at start.
RUN ["java", "@/app/jvm.options", "-XX:AOTCacheOutput=/app/gpu-usher.aot", "-XX:-AOTRecordTraining", "-Xlog:aot=off", "-jar", "/app/gpu-usher.jar", "warm-up"]

ENV MALLOC_ARENA_MAX=1
USER 65532:65532
EXPOSE 10250 8080
ENTRYPOINT ["java", "@/app/jvm.options", "-XX:AOTCache=/app/gpu-usher.aot", "-jar", "/app/gpu-usher.jar"]
CMD ["serve"]
