package org.millrace.storage;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * One version of one object in S3.
 *
 * @param versionId null in a bucket without versioning, and in a listing
 * @param uploadId set on what Millrace itself uploaded
 */
public record StoredObject(
        String bucket,
        String key,
        @Nullable String versionId,
        String etag,
        long size,
        Instant modifiedAt,
        @Nullable String uploadId) {

    public StoredObject {
        // A listing may give milliseconds and a HEAD request never does.
        modifiedAt = modifiedAt.truncatedTo(ChronoUnit.SECONDS);
        etag = etag.replace("\"", "");
        versionId = "null".equals(versionId) ? null : versionId;
    }

    /** Tells this version from the key's others. Without versioning, equal bytes put again later are a new version. */
    public String version() {
        if (versionId != null) {
            return versionId;
        }
        // An upload's id tells it from another in the same second, but a copy of the object keeps that id.
        return requireNonNullElse(uploadId, etag) + "@" + modifiedAt;
    }

    @Override
    public String toString() {
        return "s3://" + bucket + "/" + key;
    }
}
