package rewind;

import com.sun.jdi.ThreadReference;
import harness.Child;
import harness.Debuggee;
import harness.Launch;
import harness.Run;
import harness.Scenario;
import harness.Sources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import jdi.Describe;
import jdi.Session;
import targets.Workshop;

/** Wanders through a threaded program's history, and compares each state with the one first seen. */
public final class RandomWalk {
    private static final long SEED = 20_240_229;
    private static final int LEGS = 12;
    private static final int WORKERS = 3;

    private final Run run;
    private final Session session;
    private final List<String> states = new ArrayList<>();

    private RandomWalk(Session session) {
        this.session = session;
        run = session.debuggee().run();
    }

    @Scenario(compared = false)
    public static void live(Run run) throws Exception {
        Path log = run.newDirectory().resolve("log");
        Launch launch = Launch.of(run, Workshop.class).options(Time.REWIND, "-Xmn4m");
        Session session = Session.start(launch.arguments(log.toString()));
        new RandomWalk(session).walk();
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
        List<String> command = new ArrayList<>(run.vm().command());
        command.add("-XX:Replay=" + recording);
        command.add("-agentlib:jdwp=transport=dt_socket,server=y,address=127.0.0.1:0");
        Debuggee replay = new Debuggee(run, Child.start(run, command));
        new RandomWalk(Session.start(replay)).walk();
        replay.expectEnd(0, output);
        run.expect("the log was written again", false, Files.exists(log));
    }

    /** Ends by detaching, somewhere in the past. */
    private void walk() throws Exception {
        session.enable(session.breakpoint(Workshop.class, "mark"));
        while (states.size() < WORKERS * Workshop.ROUNDS) {
            session.resume();
            states.add(state());
        }
        Random random = new Random(SEED);
        int position = states.size() - 1;
        for (int leg = 0; leg < LEGS && run.failures().isEmpty(); leg++) {
            int goal = random.nextInt(states.size() - 1);
            run.note(goal < position ? Time.backward(session) : Time.forward(session));
            while (position != goal && run.failures().isEmpty()) {
                position += Integer.signum(goal - position);
                session.resume();
                run.expect("state " + position, states.get(position), state());
            }
        }
        session.detach();
    }

    private String state() throws Exception {
        List<String> parts = new ArrayList<>();
        for (ThreadReference thread : session.thread().threadGroup().threads()) {
            parts.add(thread.name() + " " + thread.uniqueID() + " " + Time.stack(thread));
        }
        for (String field : List.of("racy", "LATEST")) {
            parts.add(Describe.value(session.staticValue(Workshop.class, field)));
        }
        return session.thread().name() + " stops: " + String.join("\n", parts);
    }
}
