package io.tracklight.connector.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.connector.broker.Content;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NeuronUploadTest {
    private static Content read(String upload) {
        return NeuronUpload.inValuesFormat(upload.replace('\'', '"').getBytes(UTF_8));
    }

    @Test
    void tagsBecomeValuesAndErrorsExactlyAsWritten() {
        Content upload = read("""
                {'node':'泵\\'1','tags':[{'name':'big','value':18446744073709551615,'type':2},{'value':1.10,'name':'温度'},
                 {'name':'on','value':true},{'name':'text','value':'a\\nb'},{'name':'bytes','value':[1, 2]},
                 {'name':'lost','error':3002,'metas':{'q':[1]}}], 'timestamp':1700000000000}""");

        assertThat(upload.flaw()).isNull();
        assertThat(new String(upload.bytes(), UTF_8).replace('"', '\''))
                .isEqualTo(
                        "{'node':'泵\\'1','values':{'big':18446744073709551615,'温度':1.10,"
                                + "'on':true,'text':'a\\nb','bytes':[1, 2]},'errors':{'lost':3002}, 'timestamp':1700000000000}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "a,1",
                "[]",
                "{'node':'a','tags':[{'name':'x','value':1}",
                "{'node':'a','tags':[{'value':1}]}",
                "{'node':'a','tags':[1]}",
                "{'node':'a','tags':[{'name':7,'value':1}]}",
                "{'node':'a','tags':[],'tags':[]}",
                "{'node':'a','tags':[]}{'node':'b','tags':[]}",
                "{'uuid':'a read request is answered','tags':[]}"
            })
    void anyOtherMessageIsKeptForTheDeadLetters(String message) {
        Content content = read(message);

        assertThat(content.flaw()).contains("not an upload");
        assertThat(content.bytes()).hasSize(message.length());
    }
}
