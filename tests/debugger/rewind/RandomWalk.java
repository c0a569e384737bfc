package rewind;

import com.sun.jdi.Location;
import com.sun.jdi.ThreadReference;
import harness.Debuggee;
import harness.Launch;
import harness.Places;
import harness.Run;
import harness.Scenario;
import harness.Sources;
import harness.Sources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jdi.Describe;
import jdi.Session;
import load.Customers;
import targets.Shop;
import targets.Workshop;

/** Seeded walks back and forth through the histories of threaded programs. */
public final class RandomWalk {
    private static final int WORKERS = 3;
    private static final int CUSTOMERS = 8;
    private static final String JAVAC_WRITER = "com.sun.tools.javac.jvm.ClassWriter";

    private RandomWalk() {}

    @Scenario(compared = false)
    public static void live(Run run) throws Exception {
        Path log = run.newDirectory().resolve("log");
        Launch launch = Launch.of(run, Workshop.class).options(Time.REWIND, "-Xmn4m");
        Session session = Session.start(launch.arguments(log.toString()));
        walkThroughWorkshop(session);
        List<String> output = session.debuggee().awaitOutput().lines().toList();
        run.expect("lines printed", Workshop.ROUNDS + 1, output.size());
        run.expect("lines logged", Workshop.ROUNDS, Files.readAllLines(log).size());
    }

    @Scenario(compared = false)
    public static void replayed(Run run) throws Exception {
        Path classes = Sources.compile(run, Sources.file(Workshop.class), "-g");
        Path log = classes.resolve("log");
        Path recording = classes.resolve("run.vitro");
        String output = Launch.of(run, Workshop.class)
                .classPath(classes.toString())
                .options("-XX:Record=" + recording)
                .arguments(log.toString())
                .start()
                .awaitOutput();
        Files.delete(log);
        Files.move(classes.resolve("targets"), classes.resolve("elsewhere"));
        Session session = Time.replay(run, recording);
        walkThroughWorkshop(session);
        session.debuggee().expectEnd(0, output);
        run.expect("the log was written again", false, Files.exists(log));
    }

    /** The compiler loads classes, reads the JDK's image and collects as it goes. */
    @Scenario(compared = false)
    public static void throughJavac(Run run) throws Exception {
        Path classes = run.newDirectory();
        Path source = Places.EXAMPLE_SOURCES.resolve("TryFinally.java");
        Session session = Session.start(new Launch(run, "com.sun.tools.javac.Main")
                .options(Time.REWIND)
                .arguments("-g", "-d", classes.toString(), source.toString()));
        Location entry = Session.method(session.type(JAVAC_WRITER), "writeCode").location();
        Walk walk = new Walk(session, session.requests().createBreakpointRequest(entry), () ->
                Describe.value(session.call(session.frame().thisObject(), "toString")));
        walk.survey(4);
        walk.wander();
        run.expect("output", "", Time.finish(session));
        run.expect("where the class file differs", -1L, Files.mismatch(
                classes.resolve("TryFinally.class"),
                Sources.compile(run, source, "-g").resolve("TryFinally.class")));
    }

    /** The customers wait meanwhile, and none may get a wrong answer or a second one. */
    @Scenario(compared = false)
    public static void throughTomcat(Run run) throws Exception {
        Debuggee shop = Customers.shop(run).options(Time.REWIND).running();
        Session session = new Session(shop);
        Customers customers = new Customers(shop);
        Walk walk = new Walk(session, session.breakpoint(Shop.class, "respond"), () ->
                Describe.value(session.call(session.object("request"), "getQueryString")));
        customers.arrive(CUSTOMERS);
        session.next();
        walk.note();
        walk.survey(3 * CUSTOMERS);
        walk.wander();
        session.detach();
        run.check("customers were served", customers.leave(run) > 3 * CUSTOMERS);
    }

    private static void walkThroughWorkshop(Session session) throws Exception {
        Walk walk = new Walk(session, session.breakpoint(Workshop.class, "mark"), () -> {
            List<String> parts = new ArrayList<>();
            for (ThreadReference thread : session.thread().threadGroup().threads()) {
                parts.add(thread.name() + " " + thread.uniqueID() + " " + Time.stack(thread));
            }
            for (String field : List.of("racy", "LATEST")) {
                parts.add(Describe.value(session.staticValue(Workshop.class, field)));
            }
            return String.join("\n", parts);
        });
        walk.survey(WORKERS * Workshop.ROUNDS);
        walk.wander();
        session.detach();
    }
}
