package org.millrace.derive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.millrace.run.Status.COMPLETED;
import static org.millrace.run.Status.FAILED;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.millrace.run.Counts;
import org.millrace.run.Rig;
import org.millrace.run.Run;
import org.millrace.run.StepName;
import org.millrace.storage.Sql;

class DeriveIT {
    private static final String COLUMNS = "columns: { sku: text, price: 'decimal(6,2)' }\n";
    private static final String FILE = "sku,price\na,1.50\nb,2.00\na,3.00\n";

    @AutoClose
    private final Rig rig = new Rig();

    @Test
    void publishesEveryLoadedRowByDefaultWithItsDeclaredTypes() {
        Run run = rig.feed(COLUMNS).complete(FILE);

        assertThat(Rig.rows(rig.results(), "select * from results.items"))
                .containsExactly("a 1.50", "b 2.00", "a 3.00");
        assertThat(Rig.rows(rig.staging(), "select * from feeds.items")).containsExactly("a 1.50", "b 2.00", "a 3.00");
        assertThat(
                        Rig.rows(
                                rig.results(),
                                "select numeric_precision from information_schema.columns where table_schema = 'results' and column_name = 'price'"))
                .containsExactly("6");
        assertThat(run.counts()).isEqualTo(Counts.ofLoad(3, 0, 0).withDerived(3, false));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            select * from loaded where _position > 10 and _file like '%.csv'           | a 3.00, b 2.00
            select *, _file from loaded where sku = 'b'                                | b 2.00 items/1.csv
            select * from (select sku, _position from loaded) as x where sku = 'b'     | b 17
            select distinct on (sku) * from loaded order by sku, _position desc        | a 3.00, b 2.00
            select to_json(l) from loaded as l where sku = 'b' -- no _file             | {"sku":"b","price":2.00}
            select sku, sum(price) from loaded group by sku -- a comment               | a 4.50, b 2.00
            with x as (select '{"a":1}'::jsonb ? 'a' as "it's ""<odd>"" :x") table x   | t
            """)
    void showsFileAndPositionOnlyWhereTheyAreSelectedByName(String sql, String rows) {
        rig.feed(COLUMNS + "derive:\n  sql: |\n    " + sql).complete(FILE);

        assertThat(String.join(", ", rig.published())).isEqualTo(rows);
    }

    @ParameterizedTest
    @ValueSource(strings = {"code", "id"})
    void keepsEqualValuesAndNullsTogetherWhenItSplits(String column) {
        Random random = new Random(1);
        StringBuilder file = new StringBuilder("id,code\n");
        IntStream.range(0, 250_000).forEach(n -> file.append(n % 1000 == 0 ? "" : n / 7)
                .append(n % 999 == 0 ? ",\n" : ",k'" + random.nextInt(500) + "\n"));
        String query = "select %s, count(*) from %%s group by 1".formatted(column);

        Run run = rig.feed("columns: { id: integer, code: text }\nderive: { sql: '%s', split_by: %s }"
                        .formatted(query.formatted("loaded"), column))
                .complete(file.toString());

        assertThat(run.state(StepName.DERIVE).slicesTotal()).isEqualTo(2);
        assertThat(rig.published())
                .isEqualTo(Rig.rows(rig.staging(), query.formatted("feeds.items")).stream()
                        .sorted()
                        .toList());
    }

    @Test
    void runsAQueryWholeUnlessToldHowToSplitIt() {
        rig.feed("columns: { id: integer }\nderive: { sql: select count(*) from loaded }")
                .complete(Rig.ids(250_000));

        assertThat(rig.published()).containsExactly("250000");
    }

    @Test
    void failsWithPostgreSqlsReasonAndPublishesNothing() {
        rig.feed(COLUMNS + "derive: { sql: select 1 / (price - 2) as x from loaded }")
                .complete("sku,price\na,3\n");

        Run run = rig.await(rig.submit(FILE), FAILED);

        assertThat(run.reason()).isEqualTo("derive.sql failed: division by zero.");
        assertThat(Rig.rows(rig.staging(), "select * from feeds.items")).containsExactly("a 3.00");
    }

    @Test
    void aColumnWhoseNameEndsLikeAHiddenOneLetsNoneIn() {
        rig.feed(
                        "columns: { job_position: text }\nderive: { sql: select distinct * from loaded where job_position > '' }")
                .complete("job_position\ncook\ncook\n");

        assertThat(rig.published()).containsExactly("cook");
    }

    @Test
    void refusesAResultColumnNamedLikeOneOfPostgreSqlsOwn() {
        rig.feed(COLUMNS + "derive: { sql: select min(price) as xmin from loaded }");

        assertThat(rig.await(rig.submit(FILE), FAILED).reason()).contains("xmin, but that name is taken");
    }

    @Test
    void carriesATypeThatOnlyStagingHasAsText() {
        rig.feed(COLUMNS + "derive: { sql: \"select 'low'::band, array[1, 2]\" }");
        rig.staging().useHandle(handle -> handle.execute("create type band as enum ('low')"));

        rig.complete(FILE);

        assertThat(rig.published()).containsExactly("low {1,2}");
    }

    @Test
    void waitsForAFeedThatItJoinsAndSaysSo() {
        rig.feed("names", "columns: { sku: text, name: text }")
                .feed(
                        COLUMNS
                                + "derive: { sql: \"select names.name, 'feeds.x' as note from loaded join Feeds.names using (sku)\" }");

        long id = rig.submit(FILE);
        assertThat(rig.await(id, run -> run.waitingFor() != null).waitingFor())
                .isEqualTo("feeds.names has no published run yet.");
        rig.submit("names", "sku,name\nb,Jam\n");

        assertThat(rig.await(id, COMPLETED).waitingFor()).isNull();
        assertThat(rig.published()).containsExactly("Jam feeds.x");
    }

    @Test
    void seesOneVersionOfAJoinedFeedThroughout() {
        rig.feed("rates", "columns: { rate: integer }")
                .feed(
                        "columns: { id: integer }\nderive: { sql: 'select rate from loaded, feeds.rates where gate()', split_by: id }");
        rig.staging().useHandle(handle -> Sql.execute(handle, """
                create table open ();
                create function gate() returns boolean stable language plpgsql as
                'begin perform 1 / count(*) from open; return true; end'
                """));
        rig.await(rig.submit("rates", "rate\n1\n"), COMPLETED);
        long id = rig.await(rig.submit(Rig.ids(3)), FAILED).id();

        rig.await(rig.submit("rates", "rate\n2\n"), COMPLETED);
        rig.staging().useHandle(handle -> handle.execute("insert into open default values"));
        rig.control().restart(id, false);

        rig.await(id, COMPLETED);
        assertThat(rig.published()).containsExactly("1", "1", "1");
    }
}
