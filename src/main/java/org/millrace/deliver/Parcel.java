package org.millrace.deliver;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.millrace.queue.Zstandard;

/**
 * Rows of one day and one URL, ready to be sent. Its content is each row's JSON, after its length as four bytes, in the
 * order of the rows' numbers, all compressed as one Zstandard frame.
 *
 * @param urlValues of the columns that the URL names
 * @param rowIds as {@link RowNumbers} spells them
 * @param bytes of the content, uncompressed
 * @param content null if it was left in the database
 */
record Parcel(
        long id,
        Map<String, @Nullable String> urlValues,
        String rowIds,
        int size,
        int bytes,
        @Nullable ByteBuffer content) {

    ByteBuffer rows() {
        return ByteBuffer.wrap(Zstandard.decompress(requireNonNull(content), bytes));
    }
}
