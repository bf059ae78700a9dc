package org.millrace.deliver;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Jdbi;
import org.millrace.run.Claim;
import org.millrace.run.FeedLock;
import org.millrace.run.Ledger;
import org.millrace.run.Run;
import org.millrace.run.Worker;

/** The deliver step's worker: reads requests with their parcels, and hands each to the courier of its route. */
record Couriers(Run run, Jdbi results, Parcels parcels, Courier ofRows, Optional<Courier> ofRemovals)
        implements Worker.Brisk {

    @Override
    public Worker prepare(List<Claim> claims) {
        Map<Claim, Long> requests = Maps.toMap(claims, Couriers::request);
        return results.withHandle(handle -> {
            List<Batch> stored = Requests.get(handle, List.copyOf(requests.values()));
            Map<Long, Batch> batches = Maps.uniqueIndex(stored, Batch::id);
            Map<Long, Parcel> found = parcels.find(
                    handle, stored.stream().flatMap(it -> it.parcels().stream()).toList());
            return claim -> {
                Batch batch = requireNonNull(batches.get(requests.get(claim)));
                List<Parcel> sources = batch.parcels().stream()
                        .map(id -> requireNonNull(found.get(id)))
                        .toList();
                (batch.removal() ? ofRemovals.orElseThrow() : ofRows).deliver(claim, batch, sources);
            };
        });
    }

    @Override
    public void record(Ledger ledger, List<Claim> claims) {
        // A publication also changes many requests at once, and the two must not deadlock.
        FeedLock.shared(ledger.handle(), run.feed().name());
        Requests.record(
                ledger.handle(),
                claims.stream().map(claim -> claim.note(Requests.Entry.class)).toList());
    }

    private static long request(Claim claim) {
        return claim.slice().work(Batch.Reference.class).request();
    }
}
