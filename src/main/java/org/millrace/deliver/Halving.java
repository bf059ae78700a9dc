package org.millrace.deliver;

import org.jdbi.v3.core.Handle;
import org.millrace.destination.Answer;
import org.millrace.destination.Outcome;

/**
 * What to do with a refused request. Halving finds the refused rows, but costs two requests for each row if the
 * destination refuses them all. So while it may be refusing a whole large day, each split also sends the middle row
 * alone, and enough of those refused alike end the search.
 */
enum Halving {
    HALVE,
    PROBE,
    GIVE_UP;

    private static final int PROBES_TO_GIVE_UP = 24;
    private static final int ALWAYS_SEARCHED = 1000;

    static Halving after(Outcome.Refused refusal, Batch batch, long runId, Handle results) {
        Answer answer = refusal.answer();
        if (answer == null || !refusal.splittable() || batch.size() == 1) {
            return GIVE_UP;
        }
        if (isWorthSearching(results, runId, batch)) {
            return HALVE;
        }
        return refusedProbes(results, runId, batch, answer) < PROBES_TO_GIVE_UP ? PROBE : GIVE_UP;
    }

    /** Under only_changes the rows that are always refused come back with each file, and may be nearly all that is sent. */
    private static boolean isWorthSearching(Handle results, long runId, Batch batch) {
        return results.createQuery("""
                        with day as not materialized (
                            select state, size from millrace.request where run_id = :run and day = :day and removal = :removal)
                        select exists (select from day where state = 'DELIVERED')
                            or (select sum(size) filter (where state in ('OPEN', 'FAILED'))
                                       <= greatest(:few, sum(size) filter (where state = 'UNCHANGED')) from day)
                        """)
                .bind("run", runId)
                .bind("day", batch.day())
                .bind("removal", batch.removal())
                .bind("few", ALWAYS_SEARCHED)
                .mapTo(boolean.class)
                .one();
    }

    private static int refusedProbes(Handle results, long runId, Batch batch, Answer answer) {
        return results.select("""
                        select count(*) from millrace.request
                        where run_id = ? and day = ? and removal = ? and probe and state = 'FAILED' and status = ?
                        """, runId, batch.day(), batch.removal(), answer.status())
                .mapTo(int.class)
                .one();
    }
}
