package org.millrace.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.millrace.run.Status.COMPLETED;
import static org.millrace.run.Status.HELD;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.millrace.api.SqlCheck;
import org.millrace.run.Rig;
import org.millrace.run.Run;

/** Expressions that work only on a key of the right form. */
class FileNameIT {
    @AutoClose
    private final Rig rig = new Rig().feed("""
            columns:
              id: integer
              store: { type: integer, as: "split_part(_file, '_', 2)" }
            filter: cast(split_part(_file, '_', 3) as date) > '2000-01-01'
            derive: { sql: "select id, store, cast(split_part(_file, '_', 4) as integer) as hour from loaded" }
            """);

    @Test
    void passTheCheckAndRun() {
        assertThat(SqlCheck.mistakes(rig.configuration(), rig.staging())).isEmpty();

        rig.await(submit("items/store_12_2031-05-06_7_.csv"), COMPLETED);

        assertThat(rig.published()).containsExactly("1 12 7");
    }

    @Test
    void rejectTheRowsOfAFileThatIsNamedOtherwise() {
        assertThat(rig.await(submit("items/store_north_2031-05-06_7_.csv"), HELD)
                        .reason())
                .contains("1 row was rejected", "\"north\"");
    }

    @Test
    void failOnNoRowThatTheFilterDrops() {
        Run run = rig.await(submit("items/store_north_1999-05-06_7_.csv"), COMPLETED);

        assertThat(run.counts().filtered()).isOne();
    }

    private long submit(String key) {
        return rig.submit(Rig.FEED, rig.put(key, "id\n1\n"));
    }
}
