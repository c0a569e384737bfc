package eclipse;

import static eclipse.Eclipse.stop;

import harness.Debuggee;
import harness.Launch;
import harness.Places;
import harness.Run;
import harness.Scenario;
import java.util.List;
import targets.Cashiers;
import targets.Thermostat;
import targets.Warehouse;

/** What Eclipse shows and evaluates in the past. */
public final class EclipsePast {
    private EclipsePast() {}

    @Scenario(compared = false)
    public static void whoStoredNull(Run run) throws Exception {
        Eclipse eclipse = Eclipse.open(run);
        eclipse.act("catch");
        String failure = eclipse.attach(
                Launch.ofExample(run, "WhoStoredNull").options(Eclipse.SHOW_TIME).suspended());
        run.expect("threads", "main", eclipse.ask("threads"));
        eclipse.act("watch", "WhoStoredNull$Order", "customer");
        eclipse.set("$backward", true);
        run.expectContains("the writer", "janitor at WhoStoredNull:", eclipse.press("resume"));
        run.expect("threads", "janitor main", eclipse.ask("threads"));
        run.expect("the old value", "EAST", eclipse.evaluate("order.customer.toUpperCase()"));
        eclipse.set("$backward", false);
        run.expect("the failure again", failure, eclipse.press("resume"));
        run.expect("threads", "main", eclipse.ask("threads"));
        eclipse.finish();
    }

    @Scenario(compared = false)
    public static void indirectWrites(Run run) throws Exception {
        List<String> writes = List.of("plain", "reflection", "setter", "handle", "atomic");
        Eclipse eclipse = Eclipse.open(run);
        eclipse.startAt(Launch.of(run, Thermostat.class), Thermostat.class, "end");
        eclipse.act("watch", Thermostat.class.getName(), "degrees");
        eclipse.set("$backward", true);
        for (int earlier = writes.size() - 1; earlier >= 0; earlier--) {
            expectWrite(run, eclipse, writes.get(earlier), earlier);
        }
        eclipse.set("$backward", false);
        for (int earlier = 1; earlier < writes.size(); earlier++) {
            expectWrite(run, eclipse, writes.get(earlier), earlier);
        }
        eclipse.finish();
    }

    private static void expectWrite(Run run, Eclipse eclipse, String label, int oldValue)
            throws Exception {
        eclipse.press("resume");
        run.expect("the write", stop("main", Thermostat.class, label), eclipse.ask("caller"));
        run.expect("the old value", "" + oldValue, eclipse.evaluate("room.degrees"));
    }

    @Scenario(compared = false)
    public static void twoThreadsStopped(Run run) throws Exception {
        Eclipse eclipse = Eclipse.open(run);
        eclipse.breakAt(Cashiers.class, "pay");
        Debuggee program = Launch.of(run, Cashiers.class).options(Eclipse.SHOW_TIME).suspended();
        run.expect("one", stop("first", Cashiers.class, "pay"), eclipse.attach(program));
        program.process().sendLine("");
        run.expect("two", stop("second", Cashiers.class, "pay"), eclipse.ask("await"));
        eclipse.set("$backward", true);
        run.expect("back", stop("second", Cashiers.class, "price"), eclipse.press("over"));
        eclipse.set("$backward", false);
        run.expect("on", stop("second", Cashiers.class, "pay"), eclipse.press("over"));
        eclipse.finish();
        program.expectEnd(0, "5\n5\n");
    }

    /** Eclipse steps again by itself while a step over ends on the line where it began. */
    @Scenario(compared = false)
    public static void theStartOfAThread(Run run) throws Exception {
        Eclipse eclipse = Eclipse.open(run);
        eclipse.act("catch");
        eclipse.breakAt(Cashiers.class, "price");
        eclipse.attach(Launch.of(run, Cashiers.class).options(Eclipse.SHOW_TIME).suspended());
        eclipse.set("$backward", true);
        for (int step = 0; step < 4; step++) {
            run.expectContains("back", "first at ", eclipse.press("over"));
        }
        eclipse.set("$backward", false);
        run.expect("on", stop("first", Cashiers.class, "price"), eclipse.press("resume"));
        eclipse.finish();
    }

    @Scenario(compared = false)
    public static void evaluations(Run run) throws Exception {
        Eclipse eclipse = Eclipse.open(run);
        Launch launch = Launch.of(run, Warehouse.class).classPath(Places.classPathWith("asm"));
        eclipse.startAt(launch.arguments("1"), Warehouse.class, "end");
        eclipse.set("$backward", true);
        run.expect("back", stop("main", Warehouse.class, "relabel"), eclipse.press("over"));
        run.expectContains("a missing class", "ClassNotFoundException",
                eclipse.evaluate("Class.forName(\"no.Such\")"));
        run.expect("a class in a jar that is not open", "Opcodes",
                eclipse.evaluate("Class.forName(\"org.objectweb.asm.Opcodes\").getSimpleName()"));
        run.expect("a time zone", "32400000",
                eclipse.evaluate("java.util.TimeZone.getTimeZone(\"Asia/Tokyo\").getRawOffset()"));
        run.expect("new memory off the heap", "5",
                eclipse.evaluate("java.nio.ByteBuffer.allocateDirect(8).putInt(0, 5).getInt(0)"));
        run.expect("the program's direct buffer", "7", eclipse.evaluate("label.getInt(0)"));
        eclipse.finish();
    }

    /** Eclipse gives each reply three seconds, so the large heap must not slow the VM down. */
    @Scenario(compared = false)
    public static void aHeapLargerThanTheBound(Run run) throws Exception {
        Eclipse eclipse = Eclipse.open(run);
        Launch launch = Launch.of(run, Warehouse.class).options("-Xmx1g", "-XX:RewindMemory=64m");
        eclipse.startAt(launch.arguments("200"), Warehouse.class, "visit");
        for (int step = 0; step < 2; step++) {
            run.expect("a call", "c8", eclipse.evaluate("Integer.toHexString(shelves.length)"));
            eclipse.press("over");
        }
        run.expect("visits", "200", eclipse.variable("visits"));
        eclipse.set("$backward", true);
        run.expect("back", stop("main", Warehouse.class, "visit"), eclipse.press("resume"));
        run.expect("visits", "0", eclipse.variable("visits"));
        run.expect("further", stop("main", Warehouse.class, "filled"), eclipse.press("over"));
        eclipse.finish();
    }
}
