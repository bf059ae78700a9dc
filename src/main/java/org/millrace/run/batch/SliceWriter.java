package org.millrace.run.batch;

import jakarta.batch.api.chunk.AbstractItemWriter;
import jakarta.batch.runtime.context.JobContext;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import org.millrace.run.Crew;
import org.millrace.run.Supervisor;

/** Ends a chunk: commits the done marks that brief slices have left to be made together. */
@Named
@Dependent
public class SliceWriter extends AbstractItemWriter {
    private final Crew crew;

    @Inject
    SliceWriter(Supervisor supervisor, JobContext job) {
        this.crew = supervisor.crew(Jobs.runId(job));
    }

    @Override
    public void writeItems(List<Object> claims) {
        crew.commitMarks();
    }
}
