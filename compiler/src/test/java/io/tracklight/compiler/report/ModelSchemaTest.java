package io.tracklight.compiler.report;

import static io.tracklight.compiler.Models.console;
import static io.tracklight.compiler.Models.filter;
import static io.tracklight.compiler.Models.geofence;
import static io.tracklight.compiler.Models.listener;
import static io.tracklight.compiler.Models.model;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SpecVersion;
import io.tracklight.testkit.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelSchemaTest {
    private static final JsonSchemaFactory VALIDATORS = JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7);
    private static final JsonSchema SCHEMA = VALIDATORS.getSchema(ModelSchema.json());
    private static final String SOUND =
            model(listener("in"), filter("f", "[x] > 0", "in"), geofence("fence", "f"), console("out", "fence"));

    private static Set<?> faults(String model) {
        return SCHEMA.validate(model.replace('\'', '"'), InputFormat.JSON);
    }

    @Test
    void isASchemaOfDraft7() {
        // The validator carries the draft's own schema, and fetches nothing.
        assertThat(VALIDATORS
                        .getSchema(SchemaLocation.of("classpath:draft-07/schema"))
                        .validate(ModelSchema.json(), InputFormat.JSON))
                .isEmpty();
    }

    @Test
    void takesSoundModelsWithQuotedNumbersAndVariables() {
        assertThat(faults(SOUND)).isEmpty();
        assertThat(faults(SOUND.replace("'port': 0", "'port': '${PORT}', 'parallelism': '1', 'description': null")))
                .isEmpty();
    }

    @Test
    void takesIServersOwnExample() throws IOException {
        assertThat(faults(Files.readString(SharedData.path("format/models/file-to-console.streaming"))))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            'port': 0      | 'port': 70000
            'port': 0      | 'port': 'many'
            'port': 0,     | ~~
            'TEXT'         | 'STRING'
            ConsoleSender  | ConsoleSnder
            CSVFormatter   | XmlFormatter
            """)
    void refusesWhatTheCompilerRefuses(String sound, String faulty) {
        assertThat(faults(SOUND.replace(sound, faulty))).isNotEmpty();
    }
}
