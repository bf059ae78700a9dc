package org.millrace.derive;

import com.google.common.hash.Hashing;
import com.google.common.primitives.ImmutableLongArray;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.millrace.format.CopyRows;
import org.millrace.rows.Row;
import org.millrace.rows.Selection;
import org.millrace.rows.Tap;
import org.millrace.run.Aside;
import org.millrace.run.DerivedTable;
import org.millrace.storage.Copy;
import org.millrace.storage.Sql;

/**
 * A hash of each derived row's key, taken as the row goes by. If no two are equal then no two keys are, and PostgreSQL
 * is spared from comparing them all. They are stored in buckets, so that only one need be in memory when they are checked.
 */
final class Fingerprints implements Tap {
    private static final int BUCKETS = 256;
    private static final int MOST_HELD = 128 * 1024;

    /** The types whose equal values always have equal bytes. */
    private static final Set<String> CANONICAL = Set.of(
            "text",
            "character varying",
            "smallint",
            "integer",
            "bigint",
            "boolean",
            "uuid",
            "date",
            "timestamp with time zone");

    private final String relation;
    private final Duplicates.Rule rule;
    private final int[] fields;
    private final CopyRows key = new CopyRows();
    private final ImmutableLongArray.Builder[] buckets = new ImmutableLongArray.Builder[BUCKETS];
    private int held;

    Fingerprints(DerivedTable derived, Duplicates.Rule rule, Selection selection) {
        this.relation = Aside.FINGERPRINTS.relation(derived);
        this.rule = rule;
        this.fields = IntStream.concat(
                        rule.key().stream().mapToInt(name -> comparable(selection, name)),
                        Stream.ofNullable(rule.date()).mapToInt(selection::day))
                .toArray();
        clear();
    }

    static void create(Handle results, DerivedTable derived) {
        Sql.execute(results, """
                create table %s (rule text not null, bucket integer not null, hashes bytea not null);
                alter table %1$s alter hashes set storage external, set (toast_tuple_target = 8160)
                """.formatted(Aside.FINGERPRINTS.relation(derived)));
    }

    static void drop(Handle results, DerivedTable derived) {
        Sql.execute(results, "drop table if exists " + Aside.FINGERPRINTS.relation(derived));
    }

    /** Whether the rows certainly had no duplicates when they were derived. */
    static boolean allDiffer(Handle results, DerivedTable derived, Duplicates.Rule rule) {
        if (Aside.FINGERPRINTS.find(results, derived).isEmpty()) {
            return false;
        }
        Sighting sighting = new Sighting();
        Row.each(
                results,
                "select bucket, hashes from %s where rule = %s order by bucket"
                        .formatted(Aside.FINGERPRINTS.relation(derived), Sql.literal(rule.name())),
                row -> sighting.add(row.intValue(0), row.value(1).asLongBuffer()));
        return !sighting.repeated;
    }

    @Override
    public long take(Row row, long number) {
        key.truncate(0);
        for (int field : fields) {
            row.copyFields(field, field + 1, key);
        }
        long hash = Hashing.farmHashFingerprint64()
                .hashBytes(key.bytes(), 0, key.size())
                .asLong();
        buckets[Math.floorMod(hash >> Integer.SIZE, BUCKETS)].add(hash);
        held++;
        return number;
    }

    @Override
    public boolean isFull() {
        return held >= MOST_HELD;
    }

    @Override
    public void store(Handle target, boolean last) {
        CopyRows rows = new CopyRows();
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            long[] hashes = buckets[bucket].build().toArray();
            if (hashes.length > 0) {
                ByteBuffer bytes = ByteBuffer.allocate(hashes.length * Long.BYTES);
                bytes.asLongBuffer().put(hashes);
                rows.startRow(3);
                rows.textField(rule.name());
                rows.intField(bucket);
                rows.bytesField(bytes.array(), 0, bytes.capacity());
            }
        }
        Copy.rows(target, relation, rows);
        clear();
    }

    private void clear() {
        Arrays.setAll(buckets, bucket -> ImmutableLongArray.builder(MOST_HELD / BUCKETS * 5 / 4));
        held = 0;
    }

    /** Of other types PostgreSQL knows best what is equal, such as the decimals 1.0 and 1.00. */
    private static int comparable(Selection selection, String name) {
        String column = selection.table().column(name);
        return selection.field(
                CANONICAL.contains(selection.table().field(name).baseType())
                        ? column
                        : "hash_record_extended(row(" + column + "), 0)");
    }

    /** Looks for a hash that comes twice, in a table of open addressing. A set of boxed numbers takes ten times as long. */
    private static final class Sighting {
        private long[] slots = new long[16];
        private int size;
        private int bucket;
        private boolean repeated;

        void add(int ofBucket, LongBuffer hashes) {
            if (ofBucket != bucket) {
                bucket = ofBucket;
                Arrays.fill(slots, 0);
                size = 0;
            }
            while (hashes.hasRemaining() && !repeated) {
                if (2 * size++ >= slots.length) {
                    long[] old = slots;
                    slots = new long[2 * old.length];
                    Arrays.stream(old).filter(hash -> hash != 0).forEach(this::put);
                }
                // Zero marks a free slot.
                put(hashes.get() | Long.MIN_VALUE);
            }
        }

        private void put(long hash) {
            int mask = slots.length - 1;
            int slot = (int) hash & mask;
            while (slots[slot] != 0 && slots[slot] != hash) {
                slot = (slot + 1) & mask;
            }
            repeated |= slots[slot] == hash;
            slots[slot] = hash;
        }
    }
}
