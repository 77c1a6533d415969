package io.tracklight.compiler.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.model.Catalog;
import org.junit.jupiter.api.Test;

class NodeReferenceTest {
    @Test
    void everyInstalledNodeIsListedAndDescribedWithItsKeys() {
        String list = NodeReference.list();
        String page = NodeReference.markdown();

        assertThat(Catalog.nodes().entries()).isNotEmpty().allSatisfy(node -> {
            assertThat(list).contains(node.spec().name(), node.spec().summary());
            assertThat(page)
                    .contains(
                            "### " + node.spec().name() + "\n",
                            node.spec().help().strip());
            String described = NodeReference.describe(node.spec().className()).orElseThrow();
            node.spec().keys().forEach(key -> assertThat(described).contains("  " + key.name() + ": "));
        });
    }

    @Test
    void nestedKeysHaveTheirPath() {
        assertThat(NodeReference.describe("socketreceiver").orElseThrow())
                .contains("metadata.fieldInfos[].nType: one of `BOOLEAN`");
    }

    @Test
    void thePageDescribesASharedObjectOnce() {
        assertThat(NodeReference.markdown()).containsOnlyOnce("| `fieldInfos[].nType` |");
    }

    @Test
    void anUnknownNameGetsTheNearest() {
        assertThat(NodeReference.describe("CsvFormater")).isEmpty();
        assertThat(NodeReference.hint("CsvFormater")).isEqualTo("did you mean `CSVFormatter`?");
    }
}
