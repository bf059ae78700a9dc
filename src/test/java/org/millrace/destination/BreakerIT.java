package org.millrace.destination;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.millrace.config.Destination;
import org.millrace.destination.Outcome.Accepted;
import org.millrace.destination.Outcome.Unavailable;
import org.millrace.testing.Receiver;
import org.millrace.testing.Receiver.Reply;

class BreakerIT {
    @RegisterExtension
    final Bench bench = new Bench();

    private final Destination api = bench.destination("");

    @Test
    void keepsEveryNodeFromADestinationThatIsDown() {
        bringDown();

        assertThat(bench.otherNode.send(api, Bench.request("a")).reason()).contains("is down", "HTTP 503");
        assertThat(bench.received()).hasSize(5);
    }

    @Test
    void staysClosedWhileSomeRequestsGetThrough() {
        bench.receiver.answer("/in", request -> Reply.of(Integer.parseInt(request.text())));

        IntStream.range(0, 20).forEach(i -> bench.send(api, i % 5 == 0 ? "200" : "503"));

        assertThat(bench.received()).hasSize(20);
    }

    @Test
    void sendsOneProbeAtATimeAndRecoversOnItsAnswer() throws Exception {
        bringDown();
        CountDownLatch answer = new CountDownLatch(1);
        bench.receiver.answer("/in", request -> {
            answer.await();
            return Reply.of(200);
        });
        bench.clock.advance(Duration.ofSeconds(1));

        Future<Outcome> probe = bench.inBackground(() -> bench.send(api, "probe"));
        bench.receiver.awaitRequests("/in", 6);
        assertThat(bench.otherNode.send(api, Bench.request("b")).sent()).isFalse();
        assertThat(bench.send(api, "c").sent()).isFalse();
        answer.countDown();

        assertThat(probe.get()).isInstanceOf(Accepted.class);
        assertThat(bench.otherNode.standing(api).down()).isFalse();
        assertThat(bench.otherNode.send(api, Bench.request("b"))).isInstanceOf(Accepted.class);
    }

    @ParameterizedTest
    @CsvSource({"5, 1", "200, 20", "86400, 60"})
    void probesLessOftenAsTheOutageGrows(long outageSeconds, long delaySeconds) {
        bringDown();
        bench.clock.advance(Duration.ofSeconds(outageSeconds));

        Unavailable probe = (Unavailable) bench.send(api, "probe");

        Instant next = bench.clock.instant().plusSeconds(delaySeconds);
        assertThat(bench.node.standing(api).probeAt()).isEqualTo(next);
        assertThat(probe.retryAt()).as("others get to probe first").isAfter(next);
    }

    @Test
    void aRequestThatIsToldToWaitADayAsksAgainWithinAMinute() {
        bench.receiver.answer("/in", request -> Reply.of(429).withHeader("Retry-After", "86400"));

        assertThat(((Unavailable) bench.send(api, "a")).retryAt())
                .as("since a person may resume the destination")
                .isEqualTo(bench.clock.instant().plusSeconds(60));
    }

    @ParameterizedTest
    @ValueSource(strings = {"20", "Mon, 02 Mar 2026 09:00:20 GMT"})
    void holdsEveryNodeUntilRetryAfter(String header) {
        bench.receiver.answer("/in", request -> Reply.of(429).withHeader("Retry-After", header));
        Instant until = bench.clock.instant().plusSeconds(20);

        assertThat(((Unavailable) bench.send(api, "a")).retryAt()).isEqualTo(until);
        bench.clock.advance(Duration.ofSeconds(19));
        assertThat(((Unavailable) bench.otherNode.send(api, Bench.request("b"))).retryAt())
                .isEqualTo(until);
        assertThat(bench.received()).hasSize(1);

        bench.clock.advance(Duration.ofSeconds(1));
        assertThat(bench.otherNode.send(api, Bench.request("b")).sent()).isTrue();
    }

    @Test
    void pausesEveryNodeUntilResumed() {
        bench.send(api, "before");
        bench.node.pause(api);

        assertThat(bench.send(api, "a").reason()).contains("paused");
        assertThat(bench.otherNode.send(api, Bench.request("b")).reason()).contains("paused");
        bench.otherNode.resume(api);

        await().until(() -> bench.send(api, "after").sent());
        assertThat(bench.received()).extracting(Receiver.Request::text).containsExactly("before", "after");
    }

    @Test
    void probesAtOnceWhenResumed() {
        bringDown();

        bench.node.resume(api);

        assertThat(bench.send(api, "probe").sent()).isTrue();
    }

    private void bringDown() {
        bench.receiver.answer("/in", request -> Reply.of(503));
        IntStream.range(0, 5).forEach(i -> bench.send(api, "row"));
    }
}
