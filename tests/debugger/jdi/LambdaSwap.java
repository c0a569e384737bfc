package jdi;

import com.sun.jdi.StringReference;
import com.sun.jdi.request.StepRequest;
import harness.Run;
import harness.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import targets.Callbacks;

/**
 * Swaps that add, remove and edit lambdas at random. The compiler numbers the lambdas anew each
 * time, yet every lambda object must go on running its own code, in its latest version.
 */
public final class LambdaSwap {
    private static final long SEED = 17;
    private static final int SWAPS = 30;

    private final Random random = new Random(SEED);
    private final List<Lambda> source = new ArrayList<>();
    private final List<Lambda> made = new ArrayList<>();

    private LambdaSwap() {}

    private static final class Lambda {
        final int number;
        int edits;

        Lambda(int number) {
            this.number = number;
        }

        String text() {
            return number + "." + edits;
        }

        String statement() {
            String plain = "() -> \"" + text() + "\"";
            String nested = "() -> java.util.Optional.<String>empty().orElseGet(" + plain + ")";
            return "KEPT.add(" + (number % 3 == 0 ? nested : plain) + ");";
        }
    }

    @Scenario(compared = false)
    public static void objectsKeepTheirCode(Run run) throws Exception {
        Session session = Session.startAt(run, Callbacks.class, "start");
        LambdaSwap model = new LambdaSwap();
        for (int swap = 0; swap < SWAPS; swap++) {
            model.change(swap);
            String code =
                    model.source.stream().map(Lambda::statement).collect(Collectors.joining());
            HotSwap.swap(session, Callbacks.class, "// lambdas", code);
            // Half of the objects meet the next swap before their first call.
            if (swap % 2 == 0) {
                model.expectResults(session);
            }
            session.callStatic(Callbacks.class.getName(), "register");
            model.made.addAll(model.source);
        }
        model.expectResults(session);
        run.expect("main is obsolete", false, session.frame().location().method().isObsolete());
        session.detach();
        session.debuggee().expectEnd(0, "started\nmade by a frame that began before the swaps\n");
    }

    @Scenario(compared = false)
    public static void framesOfARemovedLambdaAreObsolete(Run run) throws Exception {
        Session session = Session.startAt(run, Callbacks.class, "start");
        HotSwap.swap(session, Callbacks.class, "late = () ->", "late = null; String text =");
        while (session.thread().frameCount() < 3) {
            session.step(StepRequest.STEP_MIN, StepRequest.STEP_INTO, Session.LIBRARY);
        }
        run.check("it is obsolete", session.frame().location().method().isObsolete());
        session.detach();
        session.debuggee().expectEnd(0, "started\nmade by a frame that began before the swaps\n");
    }

    @Scenario
    public static void aPendingStepFollowsMovedLines(Run run) throws Exception {
        Session session = Session.startAt(run, Callbacks.class, "start");
        session.enable(session.requests().createStepRequest(
                session.thread(), StepRequest.STEP_LINE, StepRequest.STEP_OVER));
        HotSwap.swap(session, Callbacks.class, "// lambdas", "\n\n");
        session.resume();
        session.finish();
    }

    private void change(int swap) {
        int kind = source.size() < 2 ? 0 : random.nextInt(4);
        switch (kind) {
            case 0, 1 -> source.add(random.nextInt(source.size() + 1), new Lambda(swap));
            case 2 -> source.remove(random.nextInt(source.size()));
            default -> source.get(random.nextInt(source.size())).edits++;
        }
    }

    private void expectResults(Session session) throws Exception {
        String expected = made.stream().map(Lambda::text).collect(Collectors.joining(" "));
        var results = (StringReference) session.callStatic(Callbacks.class.getName(), "callAll");
        session.debuggee().run().expect("results", expected, results.value());
    }
}
