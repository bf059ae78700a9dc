package org.millrace.derive;

import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.millrace.config.Column;
import org.millrace.config.Feed;
import org.millrace.run.Counts;
import org.millrace.run.DerivedTable;
import org.millrace.storage.Sql;

/** What a run does around its query, for a preview of a feed. The transaction is rolled back. */
public record SampleChecks(Handle staging, Feed feed) {

    /** A feed that joins itself finds no rows there until its first run. */
    public void standInForTheFeed(String loaded) {
        FeedView view = new FeedView(staging, "feeds." + Sql.name(feed.name()));
        if (DeriveQuery.feedsJoined(feed).contains(feed.name()) && !view.exists()) {
            String columns = Sql.names(feed.columns().stream().map(Column::name).toList());
            Sql.execute(
                    staging,
                    "create table %s as select %s from %s where false".formatted(view.name(), columns, loaded));
        }
    }

    /** Of rows that have not been merged. */
    public Optional<String> duplicates(DerivedTable sample) {
        return Duplicates.Rule.ofMerge(feed)
                .or(() -> Duplicates.Rule.ofDelivery(feed))
                .flatMap(rule -> Duplicates.find(staging, sample, rule));
    }

    /** Takes the counts of a whole run. Those of earlier runs are not compared. */
    public Optional<String> unmetExpectation(Counts counts) {
        return new Expectations(feed, counts, Optional.empty()).unmet().stream().findFirst();
    }
}
