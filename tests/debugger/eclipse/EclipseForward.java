package eclipse;

import harness.Launch;
import harness.Run;
import harness.Scenario;

/** Eclipse's debug model and evaluator going forward, where HotSpot shows what is right. */
public final class EclipseForward {
    private EclipseForward() {}

    @Scenario
    public static void toAnUncaughtException(Run run) throws Exception {
        Eclipse eclipse = Eclipse.open(run);
        eclipse.act("catch");
        eclipse.act("break", "WhoStoredNull", "41");
        eclipse.act("condition", "order.ageInDays == 30");
        run.note("stop", eclipse.attach(Launch.ofExample(run, "WhoStoredNull").suspended()));
        run.expect("threads", "janitor main", eclipse.ask("threads"));
        run.expect("a call", "EAST", eclipse.evaluate("order.customer.toUpperCase()"));
        run.note("over", eclipse.press("over"));
        run.note("return", eclipse.press("return"));
        run.note("resume", eclipse.press("resume"));
        run.expect("the field", "null", eclipse.evaluate("order.customer"));
        eclipse.finish();
    }
}
