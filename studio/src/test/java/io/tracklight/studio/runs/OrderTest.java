package io.tracklight.studio.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tracklight.studio.web.Refusal;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OrderTest {
    private static Order withVariables(Map<String, String> variables) {
        return new Order("buses.streaming", false, false, variables, null, false, null, null, null);
    }

    @Test
    void variablesStayOutOfTheProcessListAndLeaveTheLaunchersOwnAlone() {
        Order order = withVariables(Map.of("PASSWORD", "sesame", "PATH", "/data"));

        assertThat(order.arguments()).containsExactly("run", "--attached");
        assertThat(order.environment())
                .isEqualTo(Map.of("TRACKLIGHT_SET_PASSWORD", "sesame", "TRACKLIGHT_SET_PATH", "/data"));
    }

    @Test
    void aVariableThatNoEnvironmentCanHoldIsRefusedWithoutItsValue() {
        assertThatThrownBy(withVariables(Map.of("PASSWORD", "sesame\0"))::environment)
                .isInstanceOf(Refusal.class)
                .hasMessageNotContaining("sesame");
    }
}
