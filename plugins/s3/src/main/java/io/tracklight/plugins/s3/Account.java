package io.tracklight.plugins.s3;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProviderChain;
import software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.profiles.ProfileFileSupplier;
import software.amazon.awssdk.profiles.ProfileFileSystemSetting;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.LegacyMd5Plugin;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/**
 * Makes a client from the environment and the profile files. The credentials, the region and the defaults mode are
 * each set here, because the SDK's own search for any of them ends at a cloud's metadata address.
 */
final class Account {
    private Account() {}

    static S3Client connect() throws IOException {
        Optional<String> server = setting("endpoint_url", "AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL");
        S3ClientBuilder client = S3Client.builder()
                .credentialsProvider(credentials())
                .region(Region.of(
                        setting("region", "AWS_REGION", "AWS_DEFAULT_REGION").orElse("us-east-1")))
                .defaultsMode(DefaultsMode.STANDARD)
                .httpClientBuilder(UrlConnectionHttpClient.builder()
                        .connectionTimeout(Duration.ofSeconds(10))
                        .socketTimeout(Duration.ofSeconds(20)))
                .overrideConfiguration(calls -> calls.apiCallTimeout(Duration.ofMinutes(2)))
                // Many other services know only the checksums that S3 has always had.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .addPlugin(LegacyMd5Plugin.create());
        if (server.isEmpty()) {
            return client.crossRegionAccessEnabled(true).build();
        } else if (!server.get().matches("(?i)https?://[^\\s@]+")) {
            throw new IOException("AWS_ENDPOINT_URL, or the profile's endpoint_url, must be like https://HOST:PORT");
        }
        return client.endpointOverride(URI.create(server.get()))
                .forcePathStyle(true)
                .build();
    }

    private static AwsCredentialsProvider credentials() throws IOException {
        AwsCredentialsProvider credentials = AwsCredentialsProviderChain.of(
                EnvironmentVariableCredentialsProvider.create(),
                // Read again when they change, so that keys which expire can be renewed under a run.
                ProfileCredentialsProvider.builder()
                        .profileFile(ProfileFileSupplier.defaultSupplier())
                        .build());
        try {
            credentials.resolveCredentials();
            return credentials;
        } catch (SdkClientException e) {
            throw new IOException(
                    "no credentials; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or put keys in the profile `"
                            + profileName() + "` of ~/.aws/credentials",
                    e);
        }
    }

    private static Optional<String> setting(String inProfile, String... variables) {
        return Stream.of(variables)
                .flatMap(variable -> Stream.ofNullable(System.getenv(variable)))
                .filter(value -> !value.isBlank())
                .findFirst()
                .or(() -> ProfileFile.defaultProfileFile()
                        .profile(profileName())
                        .flatMap(profile -> profile.property(inProfile)));
    }

    private static String profileName() {
        return ProfileFileSystemSetting.AWS_PROFILE.getStringValueOrThrow();
    }
}
