package driver;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the benchmarks. Usage: Main ROUNDS [PART...]. */
public final class Main {
    private interface Part {
        void run() throws Exception;
    }

    private Main() {}

    public static void main(String[] args) throws Exception {
        Map<String, Part> parts = parts(Integer.parseInt(args[0]));
        List<String> chosen = args.length > 1 ? List.of(args).subList(1, args.length)
                                              : List.copyOf(parts.keySet());
        if (!parts.keySet().containsAll(chosen)) {
            System.err.println("The benchmark's parts are: " + String.join(" ", parts.keySet()));
            System.exit(2);
        }
        for (String name : chosen) parts.get(name).run();
    }

    private static Map<String, Part> parts(int rounds) {
        Execution execution = new Execution(rounds);
        Debugging debugging = new Debugging(rounds);
        Map<String, Part> parts = new LinkedHashMap<>();
        parts.put("interpreter", () -> execution.interpreter("Untrained"));
        parts.put("warm", () -> execution.warm("Untrained", "Kernels", "Algorithms", "Designs"));
        parts.put("natives", execution::natives);
        parts.put("javac-itself", execution::javacItself);
        parts.put("programs", () -> execution.programs("Javac", "H2", "Rhino", "JUnit5"));
        parts.put("start-up", execution::startUp);
        parts.put("attachment", debugging::attachment);
        parts.put("debugger", debugging::actions);
        parts.put("recording", () -> debugging.recording("Javac", "H2", "TomcatLoad"));
        parts.put("rewind", Debugging::steppingBack);
        parts.put("releases", () -> new Releases(rounds).programs("Javac", "H2", "JUnit5"));
        parts.put("virtual-threads", new Releases(rounds)::virtualThreads);
        parts.put("hunts", new Hunts(rounds)::measure);
        parts.put("questions", new Questions(rounds)::measure);
        parts.put("growth", new Growth(rounds)::measure);
        return parts;
    }
}
