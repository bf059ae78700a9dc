package org.millrace.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;

class StoredObjectTest {

    @Test
    void withoutVersioningACopyOfAnUploadAndAnotherUploadInTheSameSecondAreNewVersions() {
        assertThat(version("first", 0)).isNotIn(version("first", 60), version("second", 0));
    }

    private static String version(String uploadId, long second) {
        return new StoredObject("landing", "a.csv", null, "same", 1, Instant.ofEpochSecond(second), uploadId).version();
    }
}
