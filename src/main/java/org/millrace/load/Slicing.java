package org.millrace.load;

import java.util.ArrayList;
import java.util.List;
import org.millrace.run.Part;

/**
 * How large the slices of a file are.
 *
 * @param wholeBytes an object up to this size is one slice, read in one request
 */
public record Slicing(long wholeBytes, long leastBytes, long mostBytes) {
    /** Small enough to share the work evenly and to lose little in a crash, and large enough to hide a request. */
    public static final Slicing DEFAULT = new Slicing(1 << 20, 2 << 20, 32 << 20);

    private static final int SLICES_WANTED = 24;

    /** To open an object costs about as much as to load this much of it. */
    private static final long OPENING_BYTES = 256 << 10;

    /** Cuts every file into slices of this size. */
    public static Slicing of(long bytes) {
        return new Slicing(bytes, bytes, bytes);
    }

    long sliceBytes(long size) {
        return Math.max(leastBytes, Math.min(mostBytes, size / SLICES_WANTED + 1));
    }

    /** Gathers neighbouring parts into slices, in which they share one COPY and one commit. */
    List<List<Part>> bundles(List<Part> parts) {
        long room = sliceBytes(parts.stream().mapToLong(Slicing::weight).sum());
        List<List<Part>> bundles = new ArrayList<>();
        long left = 0;
        for (Part part : parts) {
            if (left <= 0) {
                bundles.add(new ArrayList<>());
                left = room;
            }
            bundles.get(bundles.size() - 1).add(part);
            left -= weight(part);
        }
        return bundles;
    }

    private static long weight(Part part) {
        return part.object().size() + OPENING_BYTES;
    }
}
