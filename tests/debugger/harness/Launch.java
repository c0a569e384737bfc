package harness;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The command line of a program to debug. */
public final class Launch {
    private final Run run;
    private final String mainClass;
    private final List<String> options = new ArrayList<>();
    private final List<String> arguments = new ArrayList<>();
    private String classPath = Places.CLASSES.toString();
    private String mode;

    public Launch(Run run, String mainClass) {
        this.run = run;
        this.mainClass = mainClass;
    }

    public static Launch of(Run run, Class<?> target) {
        return new Launch(run, target.getName());
    }

    public static Launch ofExample(Run run, String name) {
        return new Launch(run, name).classPath(Places.EXAMPLE_CLASSES.toString());
    }

    /** Starts `vitro --debug` on a free port. The arguments are a recording, and maybe a moment. */
    public static Debuggee opening(Run run, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(run.vm().command().get(0), "--debug"));
        command.addAll(List.of(arguments));
        command.add("--port=0");
        return new Debuggee(run, Child.start(run, command));
    }

    /** An option such as --hunt, which `vitro` takes only as its first argument. */
    public Launch inMode(String option) {
        mode = option;
        return this;
    }

    public Launch options(String... more) {
        options.addAll(List.of(more));
        return this;
    }

    public Launch arguments(String... more) {
        arguments.addAll(List.of(more));
        return this;
    }

    public Launch classPath(String path) {
        classPath = path;
        return this;
    }

    public Launch agent(String agentOptions) {
        return options("-agentlib:jdwp=transport=dt_socket," + agentOptions);
    }

    /** Starts it held before main, listening for a debugger on a free loopback port. */
    public Debuggee suspended() throws IOException {
        return agent("server=y,suspend=y,address=127.0.0.1:0").start();
    }

    /** Starts it running, and listening for a debugger on a free loopback port. */
    public Debuggee running() throws IOException {
        return agent("server=y,suspend=n,address=127.0.0.1:0").start();
    }

    /** Starts it with only the options given so far. */
    public Debuggee start() throws IOException {
        List<String> command = new ArrayList<>(run.vm().command());
        if (mode != null) command.add(1, mode);
        command.addAll(options);
        command.addAll(List.of("-cp", classPath, mainClass));
        command.addAll(arguments);
        return new Debuggee(run, Child.start(run, command));
    }
}
