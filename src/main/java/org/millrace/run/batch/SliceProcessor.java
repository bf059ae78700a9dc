package org.millrace.run.batch;

import jakarta.batch.api.chunk.ItemProcessor;
import jakarta.batch.runtime.context.JobContext;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import org.millrace.run.Claim;
import org.millrace.run.Crew;
import org.millrace.run.Supervisor;

/** Does a claimed slice. Its rows and its done mark, which is the checkpoint that counts, commit together. */
@Named
@Dependent
public class SliceProcessor implements ItemProcessor {
    private final Crew crew;

    @Inject
    SliceProcessor(Supervisor supervisor, JobContext job) {
        this.crew = supervisor.crew(Jobs.runId(job));
    }

    @Override
    public Object processItem(Object claim) {
        crew.perform((Claim) claim);
        return claim;
    }
}
