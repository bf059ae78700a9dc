package org.millrace.load;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.millrace.format.Layout;
import org.millrace.format.Range;
import org.millrace.run.Part;

/**
 * What one slice of the load step is to do.
 *
 * @param parts just one, unless the kind is {@link Kind#WHOLE}
 * @param piece set for {@link Kind#RANGE} alone
 */
record Work(
        Kind kind,
        LoadedTable table,
        List<Part> parts,
        @Nullable Piece piece) {

    enum Kind {
        /** Loads small objects, each in one request, header and all. */
        WHOLE,
        /** Writes the {@link Spool}, and adds the slices that read it. */
        SPOOL,
        /** Loads a range of the object, or of its spool. */
        RANGE
    }

    /** A range of a text of {@code size} bytes. */
    record Piece(Layout layout, long size, Range range) {}

    static Work whole(LoadedTable table, List<Part> parts) {
        return new Work(Kind.WHOLE, table, parts, null);
    }

    static Work spool(LoadedTable table, Part part) {
        return new Work(Kind.SPOOL, table, List.of(part), null);
    }

    /** The slices that cover a text. */
    static List<Work> ranges(LoadedTable table, Part part, Layout layout, long size, long sliceBytes) {
        return Range.cut(layout, size, sliceBytes).stream()
                .map(range -> new Work(Kind.RANGE, table, List.of(part), new Piece(layout, size, range)))
                .toList();
    }

    /** Of a slice that has just one. */
    Part part() {
        return parts.get(0);
    }

    Work over(Range range) {
        Piece whole = requireNonNull(piece);
        return new Work(kind, table, parts, new Piece(whole.layout, whole.size, range));
    }
}
