package org.millrace.deliver;

import com.google.common.primitives.ImmutableLongArray;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import org.jdbi.v3.core.Jdbi;
import org.millrace.config.Destination;
import org.millrace.destination.Request;
import org.millrace.destination.RowsBody;
import org.millrace.rows.JsonBuffer;
import org.millrace.rows.JsonColumns;

/** Takes a stored request's rows from their parcels and frames them for the destination: the same bytes every time. */
record Packer(Jdbi results, Parcels parcels, Destination destination) {
    /** A request of several rows is split above this, whatever its {@code batch}. */
    static final int LARGEST_BODY = 8 << 20;

    /**
     * A request ready to go.
     *
     * @param rows the numbers of its rows, in the order of the body
     */
    record Packed(Request request, ImmutableLongArray rows) {}

    /** The most memory that packing a request from these parcels can take. */
    static long bytes(List<Parcel> sources) {
        LongSummaryStatistics bytes = sources.stream().mapToLong(Parcel::bytes).summaryStatistics();
        return Math.min(bytes.getSum(), LARGEST_BODY + bytes.getMax());
    }

    /** Empty if the request is too large. */
    Optional<Packed> pack(Batch batch, List<Parcel> sources) {
        long[] wanted = RowNumbers.members(batch.rowIds());
        RowsBody body = new RowsBody(destination, likelyBytes(batch, sources));
        ImmutableLongArray.Builder packed = ImmutableLongArray.builder(wanted.length);
        for (Parcel source : sources) {
            long[] held = RowNumbers.members(source.rowIds());
            if (Arrays.stream(held).noneMatch(number -> Arrays.binarySearch(wanted, number) >= 0)) {
                continue;
            }
            JsonColumns.Reader rows = parcels.withContent(results, source).rows();
            int next = 0;
            for (long number : held) {
                JsonBuffer row = rows.next();
                next = seek(wanted, next, number);
                if (next < wanted.length && wanted[next] == number) {
                    body.add(row.bytes(), 0, row.size());
                    packed.add(wanted[next++]);
                }
            }
            if (body.bytes() > LARGEST_BODY && batch.size() > 1) {
                return Optional.empty();
            }
        }
        if (body.rows() != batch.size()) {
            throw new IllegalStateException(
                    "A request has " + batch.size() + " rows, but its parcels only " + body.rows());
        }
        return Optional.of(new Packed(body.finish(batch.seed(), sources.get(0).urlValues()), packed.build()));
    }

    /** The first index at which a number is, or would be. Mostly that is the very next. */
    private static int seek(long[] rising, int from, long number) {
        if (from == rising.length || rising[from] >= number) {
            return from;
        }
        int found = Arrays.binarySearch(rising, from, rising.length, number);
        return found < 0 ? -found - 1 : found;
    }

    private static int likelyBytes(Batch batch, List<Parcel> sources) {
        long bytes = sources.stream().mapToLong(Parcel::bytes).sum();
        long rows = sources.stream().mapToLong(Parcel::size).sum();
        return (int) Math.min(LARGEST_BODY, (double) bytes * batch.size() / rows);
    }
}
