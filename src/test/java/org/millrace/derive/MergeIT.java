package org.millrace.derive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.millrace.run.Status.COMPLETED;
import static org.millrace.run.Status.FAILED;
import static org.millrace.run.Status.HELD;

import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.millrace.api.SqlCheck;
import org.millrace.config.Mistake;
import org.millrace.deliver.RowFate;
import org.millrace.deliver.RowFates;
import org.millrace.run.Counts;
import org.millrace.run.Retention;
import org.millrace.run.Rig;
import org.millrace.run.RigNode;
import org.millrace.run.Run;
import org.millrace.testing.Receiver.Reply;

class MergeIT {
    private static final String COLUMNS = "columns: { id: integer, price: \"decimal(6,2)\", at: integer, op: text }\n";
    private static final String MERGE = "derive: { merge: { key: [id], at: at, delete: \"op = 'D'\" } }\n";

    @AutoClose
    private final Rig rig = new Rig().feed(COLUMNS + MERGE + "deliver: { to: api }");

    @Test
    void accumulatesTheGreatestAtOfEachKeyAndDeliversOnlyWhatWon() {
        rig.complete(delta("1,1,10,U", "2,1,10,U", "3,1,10,U", ",1,10,U"));

        Run run = rig.complete(delta("1,2,9,U", "2,3,12,U", "2,2,11,U", "3,,11,D", ",2,10,U", "4,2,,U", "1,2,,U"));

        assertThat(rig.published()).containsExactly("1 1.00 10 U", "2 3.00 12 U", "4 2.00 null U", "null 2.00 10 U");
        assertThat(rig.received().stream().skip(4)).containsExactly("2 3.00 12 U", "null 2.00 10 U", "4 2.00 null U");
        assertThat(run.counts())
                .isEqualTo(Counts.ofLoad(7, 0, 0)
                        .withDerived(6, true)
                        .withDelivery(3, 0, 3, 0, 0)
                        .withMerge(new Counts.Merged(3, 3, 1)));
        assertThat(new RowFates(rig.node().databases, rig.clock).matching(run, Map.of(), 0, 4))
                .extracting(RowFate::state)
                .containsExactly("superseded", "delivered", "superseded", "deleted");
        assertThat(rig.complete(delta()).counts().merge()).isEqualTo(new Counts.Merged(0, 0, 0));
    }

    @Test
    void anOldRunApprovedLateLosesToNewerRowsAndDeletionsEvenOnceThoseRunsAreGone() {
        long old = rig.await(rig.submit(delta("1,1,10,U", "2,1,10,U", "3,1,10,U", "x,,,")), HELD)
                .id();
        rig.complete(delta("1,2,10,U", "2,,10,D"));
        rig.clock.advance(Duration.ofDays(8));
        purge();

        rig.control().approve(old, false);
        rig.await(old, COMPLETED);

        assertThat(rig.published()).containsExactly("1 2.00 10 U", "3 1.00 10 U");
        assertThat(rig.received()).containsExactly("1 2.00 10 U", "3 1.00 10 U");
    }

    @Test
    void holdsARunWithATieAndMergesNothingUntilApprovalLetsTheLaterLineWin() {
        rig.complete(delta("1,1,10,U"));

        Run held = rig.await(rig.submit(delta("1,2,11,U", "2,3,11,U", "2,2,11,U")), HELD);

        assertThat(held.reason()).contains("(id, at) = (2,11)");
        assertThat(rig.published()).containsExactly("1 1.00 10 U");
        rig.control().approve(held.id(), false);
        rig.await(held.id(), COMPLETED);
        assertThat(rig.published()).containsExactly("1 2.00 11 U", "2 2.00 11 U");
    }

    @Test
    void waitsForNoReaderAndLeavesEachItsSnapshot() {
        rig.complete(delta("1,1,10,U", "2,1,10,U"));

        try (Handle reader = rig.results().open().begin()) {
            reader.execute("set transaction isolation level repeatable read");
            reader.execute("select from results.items");
            rig.complete(delta("1,5,11,U", "2,,11,D"));

            assertThat(reader.select("select sum(price) from results.items")
                            .mapTo(int.class)
                            .one())
                    .isEqualTo(2);
            reader.rollback();
        }
        assertThat(rig.published()).containsExactly("1 5.00 11 U");
    }

    @Test
    void startsFromTheLastFullFileAndCarriesItsRowsThroughEdits() {
        rig.feed(COLUMNS).complete(delta("1,1.25,10,U", "2,1,10,U"));
        rig.feed(COLUMNS + MERGE).complete(delta("2,,11,D"));
        long stale = rig.await(rig.submit(delta("4,1,10,U", "x,,,")), HELD).id();

        rig.feed(
                        "columns: { id: bigint, price: \"decimal(6,3)\", at: integer, op: text, twice: { type: bigint, as: id * 2 } }\n"
                                + MERGE)
                .complete(delta("2,1,10,U", "3,1,10,U"));
        rig.control().approve(stale, false);

        assertThat(rig.await(stale, FAILED).reason()).contains("Restart this run");
        purge();
        assertThat(rig.published()).containsExactly("1 1.250 10 U null", "3 1.000 10 U 6");
        assertThat(Rig.rows(rig.results(), "select from pg_tables where tablename like 'merged%keys'"))
                .hasSize(1);
    }

    @Test
    void aRunFromBeforeAnEditDropsNoColumnThatAnOlderRunHasAddedSince() {
        long first = rig.await(rig.submit(delta("1,1,10,U", "x,,,")), HELD).id();
        long second = rig.await(rig.submit(delta("2,1,10,U", "x,,,")), HELD).id();
        rig.feed(COLUMNS.replace(" }", ", twice: { type: integer, as: id * 2 } }") + MERGE + "rejects: { max: 1 }");
        rig.control().restart(first, false);
        rig.await(first, COMPLETED);

        rig.control().approve(second, false);

        assertThat(rig.await(second, FAILED).reason()).contains("Restart this run");
        rig.control().restart(second, false);
        rig.await(second, COMPLETED);
        assertThat(rig.published()).containsExactly("1 1.00 10 U 2", "2 1.00 10 U 4");
    }

    @Test
    void aRunFromBeforeAnEditDoesNotBringTheOldKeyBack() {
        long first = rig.await(rig.submit(delta("1,1,10,A", "x,,,")), HELD).id();
        long second = rig.await(rig.submit(delta("1,2,11,B", "x,,,")), HELD).id();
        rig.feed(COLUMNS + MERGE.replace("[id]", "[id, op]") + "rejects: { max: 1 }");
        rig.control().restart(first, false);
        rig.await(first, COMPLETED);

        rig.control().approve(second, false);

        assertThat(rig.await(second, FAILED).reason()).contains("Restart this run");
    }

    @Test
    void aRunThatIsRestartedAfterAnEditBeatsItsOwnEarlierRows() {
        String feed = COLUMNS
                + "deliver: { to: api }\nderive: { sql: 'select id, at - %d as at from loaded', merge: { key: id, at: at } }";
        rig.receiver.answer("/api", request -> Reply.of(422));
        long id = rig.feed(feed.formatted(0))
                .await(rig.submit(delta("1,1,10,U")), FAILED)
                .id();
        rig.receiver.answer("/api", request -> Reply.of(200));

        rig.feed(feed.formatted(1)).control().restart(id, false);

        rig.await(id, COMPLETED);
        assertThat(rig.published()).containsExactly("1 9");
        assertThat(rig.received()).containsExactly("1 10", "1 9");
    }

    @Test
    void deletedRowsDoNotStandInTheWayOfANewKey() {
        rig.complete(delta("1,1,10,U", "2,,10,D", "3,,10,D", "4,1,10,D"));

        rig.feed(COLUMNS + MERGE.replace("[id]", "[price]")).complete(delta("5,2,10,U"));

        assertThat(rig.published()).containsExactly("1 1.00 10 U", "5 2.00 10 U");
    }

    @Test
    void supersedesTheOneRefusedRowOfALargeRun() {
        rig.receiver.answer("/api", request -> Reply.of(Rig.rowsIn(request).contains("7 1.00 10 U") ? 422 : 200));
        String[] rows = IntStream.range(0, 200).mapToObj(n -> n + ",1,10,U").toArray(String[]::new);
        long large = rig.await(rig.submit(delta(rows)), FAILED).id();

        rig.complete(delta("7,2,11,U"));

        assertThat(rig.await(large, run -> run.counts().failed() == 0).counts().superseded())
                .isOne();
    }

    @Test
    void refusesAnEditThatWouldLoseMergedValues() {
        rig.complete(delta("1,1.25,10,U", "2,1,10,U"));

        rig.feed(COLUMNS.replace("6,2", "6,1") + MERGE);
        assertThat(rig.await(rig.submit(delta()), FAILED).reason()).contains("price 1.25 does not fit numeric(6,1)");
        rig.feed(COLUMNS + "derive: { merge: { key: [op] } }");
        assertThat(rig.await(rig.submit(delta()), FAILED).reason()).contains("same derive.merge.key");

        assertThat(rig.published()).containsExactly("1 1.25 10 U", "2 1.00 10 U");
    }

    @Test
    void theSqlCheckNamesTheSettingAtFault() {
        String feed = COLUMNS + "derive: { sql: 'select id, to_json(op) as doc from loaded', merge: { %s } }";
        rig.feed("absent", feed.formatted("key: sku"))
                .feed("unordered", feed.formatted("key: doc"))
                .feed("undated", feed.formatted("key: id, at: changed"))
                .feed("unselected", feed.formatted("key: id, delete: op = 'D'"));

        assertThat(SqlCheck.mistakes(rig.configuration(), rig.staging()))
                .extracting(Mistake::key)
                .containsExactlyInAnyOrder(
                        "derive.merge.key", "derive.merge.key", "derive.merge.at", "derive.merge.delete");
    }

    private void purge() {
        RigNode node = rig.node();
        new OldViews(node.databases).run();
        new Retention(
                        node.databases,
                        node.runs,
                        node.steps,
                        new Retention.Periods(Duration.ofDays(7), Duration.ofDays(7)),
                        rig.clock)
                .run();
    }

    private static String delta(String... rows) {
        return "id,price,at,op\n" + String.join("\n", rows);
    }
}
