package org.millrace.deliver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.millrace.run.Status.COMPLETED;
import static org.millrace.run.Status.FAILED;
import static org.millrace.run.Status.HELD;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.millrace.run.Counts;
import org.millrace.run.Rig;
import org.millrace.run.Run;
import org.millrace.testing.Receiver.Reply;

class RemovalsIT {
    private static final String COLUMNS = "columns: { id: integer, price: integer, day: date }\nrejects: { max: 9 }\n";
    private static final String DELIVER =
            "deliver: { to: api, key: [id], date: day, only_changes: true, removed: { to: gone, max: 100% } }\n";

    @AutoClose
    private final Rig rig = new Rig()
            .destination("retry: { attempts: 1 }")
            .destination("gone", "/gone", "")
            .feed(COLUMNS + DELIVER);

    @Test
    void sendsTheLastAcceptedValuesOfAVanishedKeyOnceAndSendsItAgainWhenItComesBack() {
        rig.complete(file("1,5,", "2,5,"));
        rig.complete(file("1,5,", "2,6,"));

        Run run = rig.complete(file("1,5,"));
        rig.complete(file("1,5,"));
        rig.complete(file("1,5,", "2,6,"));

        assertThat(rig.received("/gone")).containsExactly("2 6 null");
        assertThat(rig.received()).containsExactly("1 5 null", "2 5 null", "2 6 null", "2 6 null");
        assertThat(run.counts())
                .isEqualTo(Counts.ofLoad(1, 0, 0)
                        .withDerived(1, true)
                        .withDelivery(0, 1, 0, 0, 0)
                        .withRemovals(new Counts.Removals(1, 1, 0, 0, 0, 0)));
        assertThat(new RowFates(rig.node().databases, rig.clock).matching(run, Map.of("id", "2"), 0, 9))
                .extracting(RowFate::removal, RowFate::state)
                .containsExactly(tuple(true, "delivered"));
    }

    @Test
    void aFileCutOffAtHalfItsRowsRemovesNothingUntilAPersonApproves() {
        rig.feed("columns: { id: integer }\ndeliver: { to: api, key: [id], removed: { to: gone } }");
        rig.complete(Rig.ids(1000));
        rig.complete(Rig.ids(900));
        assertThat(rig.received("/gone")).hasSize(100);

        Run held = rig.await(rig.submit(Rig.ids(450)), HELD);

        assertThat(held.reason()).contains("450 of 900 keys would be removed", "max is 10%", "(id) = (451), (452)");
        assertThat(rig.published()).hasSize(900);
        assertThat(rig.received("/gone")).hasSize(100);
        rig.control().approve(held.id(), false);
        assertThat(rig.await(held.id(), COMPLETED).counts().removals())
                .isEqualTo(new Counts.Removals(450, 450, 0, 0, 0, 0));
        assertThat(rig.received("/gone")).hasSize(550).doesNotHaveDuplicates().doesNotContain("450");
    }

    @Test
    void cancelsTheScheduledRowsOfAVanishedKeyAndCountsThemAgainstMax() {
        rig.feed(COLUMNS + DELIVER.replace("100%", "1"));
        Run first = rig.complete(file("1,5,2020-01-01", "1,6,2999-01-01", "2,6,2999-01-01", "3,6,2999-01-01"));

        Run held = rig.await(rig.submit(file("3,7,2020-01-01")), HELD);
        assertThat(held.reason()).contains("2 of 3 keys");
        rig.control().approve(held.id(), false);
        rig.await(held.id(), COMPLETED);

        assertThat(rig.await(first.id(), run -> run.counts().superseded() == 2)
                        .counts()
                        .scheduled())
                .isEqualTo(1);
        assertThat(rig.received("/gone")).containsExactly("1 5 2020-01-01");
    }

    @Test
    void sparesAKeyWhoseRowWasRejectedAndEveryKeyIfARejectsOwnCannotBeRead() {
        rig.feed(COLUMNS + "derive: { sql: 'select price, day, id as sku from loaded' }\n"
                + DELIVER.replace("[id]", "[sku]"));
        rig.complete(file("1,5,", "2,5,", "3,5,", "4,5,"));

        assertThat(rig.complete(file("1,5,", "02,free,", "4,5,")).counts().removals())
                .isEqualTo(new Counts.Removals(1, 1, 0, 0, 0, 1));
        for (String reject : List.of("two,5,", "2,5", "2,\"5,\n4,5\",")) {
            assertThat(rig.complete(file("1,5,", reject)).counts().removals())
                    .isEqualTo(new Counts.Removals(0, 0, 0, 0, 0, 2));
        }
        assertThat(rig.received("/gone")).containsExactly("5 null 3");
    }

    @Test
    void sparesEveryKeyIfTheQueryComputesThem() {
        rig.feed(COLUMNS + "derive: { sql: 'select id + 1 as id, price, day from loaded' }\n" + DELIVER);
        rig.complete(file("1,5,", "2,5,"));

        rig.complete(file("1,5,", "2,free,"));

        assertThat(rig.received("/gone")).isEmpty();
    }

    @Test
    void removesAKeyThatMayHaveArrivedButNotOneThatWasRefused() {
        for (int answer : List.of(422, 500)) {
            rig.receiver.answer("/api", request -> Reply.of(answer));
            rig.await(rig.submit(file(answer + ",5,")), FAILED);
        }
        rig.receiver.answer("/api", request -> Reply.of(200));

        rig.complete(file("1,5,"));

        assertThat(rig.received("/gone")).containsExactly("500 5 null");
    }

    @Test
    void aRefusedRemovalFailsTheRunAndIsNotRetriedOnceItsKeyIsBack() {
        rig.complete(file("1,5,", "2,5,", "3,5,"));
        rig.receiver.answer("/gone", request -> Reply.of(422, "locked"));
        Run failed = rig.await(rig.submit(file("1,5,")), FAILED);
        assertThat(failed.reason()).contains("gone did not take 2 removals", "locked");
        assertThat(new FailedRequests(rig.node().databases, rig.node().runs).list(Long.MAX_VALUE, 9))
                .hasSize(2);

        rig.receiver.answer("/gone", request -> Reply.of(200));
        int refused = rig.received("/gone").size();
        rig.complete(file("1,5,", "2,5,"));
        rig.control().restart(failed.id(), false);

        assertThat(rig.await(failed.id(), COMPLETED).counts().removals())
                .isEqualTo(new Counts.Removals(2, 0, 2, 0, 0, 0));
        assertThat(rig.received("/gone").stream().skip(refused)).containsExactly("3 5 null");
    }

    @Test
    void abandoningTheNewestRunGivesUpItsRefusedRemovals() {
        rig.complete(file("1,5,", "2,5,"));
        rig.receiver.answer("/gone", request -> Reply.of(422, "no such product"));
        rig.control().abandon(rig.await(rig.submit(file("1,5,")), FAILED).id());

        rig.complete(file("1,5,"));

        assertThat(rig.received("/gone")).containsExactly("2 5 null");
    }

    @Test
    void abandoningAnOlderRunLeavesItsRefusedRemovalsToTheNewerOne() {
        rig.complete(file("1,5,", "2,5,"));
        rig.receiver.answer("/gone", request -> Reply.of(422, "out of order"));
        Run older = rig.await(rig.submit(file("1,5,")), FAILED);
        Run newer = rig.await(rig.submit(file("1,5,")), FAILED);
        rig.receiver.answer("/gone", request -> Reply.of(200));

        rig.control().abandon(older.id());
        rig.control().restart(newer.id(), false);

        assertThat(rig.await(newer.id(), COMPLETED).counts().removals())
                .isEqualTo(new Counts.Removals(1, 1, 0, 0, 0, 0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            text           | integer        | UTC        | 007                  | 008                  | 8
            "decimal(4,1)" | "decimal(6,3)" | UTC        | 7.5                  | 8.5                  | 8.500
            timestamp      | timestamp      | Asia/Tokyo | 2020-01-07T00:00:00Z | 2020-01-08T00:00:00Z | 2020-01-08T00:00:00Z
            """)
    void anEditThatSpellsKeysAnotherWayRemovesOnlyThoseThatVanish(
            String before, String after, String zone, String stays, String goes, String removed) {
        String feed = "zone: %s\ncolumns: { id: %s }\ndeliver: { to: api, key: [id], removed: { to: gone, max: 1 } }";
        rig.feed(feed.formatted("UTC", before)).complete("id\n" + stays + "\n" + goes);

        rig.feed(feed.formatted(zone, after)).complete("id\n" + stays);
        rig.complete("id\n" + stays);

        assertThat(rig.received("/gone")).containsExactly(removed);
    }

    @Test
    void aDeltaThatWaitsWhileItsKeyIsGivenAnotherTypeStillRemoves() {
        String feed = "columns: { id: %s, op: text }\nderive: { merge: { key: id, delete: op = 'D' } }\n"
                + "deliver: { to: api, removed: { to: gone, max: 9 } }";
        rig.destination("").feed(feed.formatted("integer")).complete("id,op\n1,U\n2,U\n");
        rig.receiver.answer("/api", request -> Reply.of(503));
        rig.submit("id,op\n3,U\n");
        rig.await(rig.submit("id,op\n1,D\n"), run -> run.publishedAt() != null);
        long last = rig.feed(feed.formatted("\"decimal(4,1)\"")).submit("id,op\n2,D\n3,D\n");
        rig.await(last, run -> run.publishedAt() != null);

        rig.receiver.answer("/api", request -> Reply.of(200));

        rig.await(last, COMPLETED);
        assertThat(rig.received("/gone")).startsWith("1 U").contains("2.0 U");
    }

    @Test
    void anOlderRunSendsItsScheduledRowsAlthoughTodaysKeysDoNotFitItsType() {
        rig.clock.set("2031-01-01T09:00:00Z");
        Run older = rig.complete(file("1,5,2031-01-02"));
        rig.feed(COLUMNS.replace("id: integer", "id: text") + DELIVER).complete(file("1,4,", "A7,4,"));

        rig.clock.set("2031-01-02T09:00:00Z");

        rig.await(older.id(), run -> run.counts().delivered() == 1);
        rig.complete(file("1,4,"));
        assertThat(rig.received("/gone")).containsExactly("A7 4 null");
    }

    @Test
    void removesAKeyThatWasUnchangedEverSinceTheFeedBeganToRemove() {
        rig.feed(COLUMNS + "deliver: { to: api, key: [id], date: day, only_changes: true }");
        rig.complete(file("1,5,", "2,5,"));
        rig.complete(file("1,5,"));

        rig.feed(COLUMNS + DELIVER).complete(file("1,5,", "2,5,"));
        rig.complete(file("1,5,"));

        assertThat(rig.received("/gone")).containsExactly("2 5 null");
        assertThat(rig.received()).filteredOn(row -> row.startsWith("1")).hasSize(1);
    }

    @Test
    void judgesEachFileThatWaitsForTheDestinationByWhatItAloneRemoves() {
        rig.destination("").feed("columns: { id: integer }\ndeliver: { to: api, key: [id], removed: { to: gone } }");
        rig.complete(Rig.ids(1000));
        rig.receiver.answer("/api", request -> Reply.of(503));

        for (int keys : List.of(1000, 920, 850, 850)) {
            Run run = rig.await(rig.submit(Rig.ids(keys)), it -> it.publishedAt() != null || it.status() == HELD);
            assertThat(run.reason()).isNull();
        }

        assertThat(rig.await(rig.submit(Rig.ids(760)), HELD).reason()).contains("90 of 850 keys");
    }

    @Test
    void keysThatAreBeingRemovedDoNotHideAFileThatIsCutOff() {
        rig.feed("columns: { id: integer }\ndeliver: { to: api, key: [id], removed: { to: gone } }");
        rig.complete(Rig.ids(1000));
        rig.receiver.answer("/gone", request -> Reply.of(503));
        rig.control().approve(rig.await(rig.submit(Rig.ids(100)), HELD).id(), false);
        rig.receiver.awaitRequests("/gone", 1);

        assertThat(rig.await(rig.submit(Rig.ids(10)), HELD).reason()).contains("90 of 100 keys");
    }

    @Test
    void knowsTheKeysThatWereSentBeforeTheFeedRemovedAny() {
        String merge = COLUMNS + "derive: { merge: { key: [id], delete: price is null } }\n";
        rig.feed(merge + "deliver: { to: api }").complete(file("1,5,", "2,6,"));

        rig.feed(merge + DELIVER).complete(file("2,,", "3,,"));

        assertThat(rig.received("/gone")).containsExactly("2 6 null");
    }

    private static String file(String... rows) {
        return DatesIT.file(rows);
    }
}
