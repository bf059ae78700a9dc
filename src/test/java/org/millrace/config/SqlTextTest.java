package org.millrace.config;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlTextTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Größe > job_position                    | größe job_position
            cast(a::date as date) > date '2031-01-01' + interval '1' day | a
            extract(day from asked) + assets                             | from asked assets
            round (price) + "Net ""€"" "            | `price Net "€" `
            /* don't */ margin and op = 'it''s a'   | margin and op
            a = E'\\' b' or $x$ c $x$ = d -- e       | a or d
            """)
    void findsNamesOutsideStringsAndComments(String sql, String names) {
        assertThat(String.join(" ", SqlText.names(sql))).isEqualTo(names);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a -- b          | true
            a = '--'        | false
            "--" /* -- */   | false
            """)
    void tellsACommentFromDashes(String sql, boolean comment) {
        assertThat(SqlText.hasLineComment(sql)).isEqualTo(comment);
    }
}
