package io.tracklight.connector.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.testkit.Planning;
import io.tracklight.testkit.contract.Lines;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpPlanningTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            'url': 'localhost:80/x'                                  | this is not a URL
            'url': 'ftp://localhost/x'                               | this is not a URL
            'url': 'http://localhost:70000'                          | this is not a URL
            'url': 'http://localhost', 'tls': {}                     | this URL does not use it
            'url': 'http://localhost', 'password': 'x'               | a password needs a user
            'url': 'http://localhost', 'headers': {'X': 'a\\r\\nY: b'} | a header holds one line of ASCII
            'url': 'http://localhost', 'headers': {'X: a': 'b'}      | this is not a header
            'url': 'http://localhost', 'token': 'a\\nb'              | a header holds one line of ASCII
            'url': 'http://localhost', 'maxBodySize': '3GB'          | from 1 byte to 1 GB
            """)
    void mistakeIsNamed(String keys, String words) {
        assertThat(Lines.receiver(Planning.here(), new HttpReceiver(), keys)
                        .error()
                        .message())
                .contains(words);
    }

    @Test
    void listeningBeyondLoopbackNeedsAToken() {
        String wide = "'port': 0, 'bindAddress': '0.0.0.0'";

        assertThat(Lines.receiver(Planning.here(), new HttpPushReceiver(), wide)
                        .error()
                        .hint())
                .contains("`token`");
        assertThat(Lines.receiver(Planning.here(), new HttpPushReceiver(), wide + ", 'token': 'abcd'")
                        .errors())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            120                           | PT2M
            Wed, 01 Jan 2020 00:00:30 GMT | PT30S
            Tue, 31 Dec 2019 00:00:00 GMT | PT0S
            999999999999                  | PT1H
            soon                          | PT0S
            """)
    void retryAfterIsSecondsOrADateAndAnHourAtMost(String header, Duration pause) {
        assertThat(RetryAfter.parse(header, Instant.parse("2020-01-01T00:00:00Z")))
                .isEqualTo(pause);
    }
}
