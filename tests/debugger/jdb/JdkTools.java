package jdb;

import harness.Child;
import harness.Debuggee;
import harness.Launch;
import harness.Run;
import harness.Scenario;
import harness.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.graalvm.visualvm.lib.jfluid.heap.Heap;
import org.graalvm.visualvm.lib.jfluid.heap.HeapFactory;
import org.graalvm.visualvm.lib.jfluid.heap.Instance;
import org.graalvm.visualvm.lib.jfluid.heap.JavaClass;
import targets.Cellar;

/** jps, jcmd, jstack, jmap and jinfo, and heap dumps as VisualVM reads them. */
public final class JdkTools {
    private static final String BOTTLES = "\\d+: +7 +\\d+ +targets.Cellar\\$Bottle";
    private static final String MAIN_FRAME = "at targets.Cellar.main\\(Cellar.java:\\d+\\)";

    private JdkTools() {}

    private static Debuggee startWaiting(Run run) throws Exception {
        Debuggee cellar =
                Launch.of(run, Cellar.class).options("-Xmx64m", "-Dwine=red").arguments("wait").start();
        cellar.process().await("ready");
        return cellar;
    }

    private static void expectMatch(Run run, String what, String pattern, String text) {
        boolean matches = Pattern.compile(pattern).matcher(text).find();
        run.note(what, matches);
        if (!matches) run.fail(what + " printed no " + pattern + ", but: " + text);
    }

    @Scenario
    public static void commands(Run run) throws Exception {
        Debuggee cellar = startWaiting(run);
        long pid = cellar.process().pid();
        expectMatch(run, "jps", pid + " targets.Cellar wait .*-Dwine=red", Tools.run(run, "jps", "-lmv"));
        expectMatch(run, "jcmd -l", pid + " targets.Cellar wait", Tools.run(run, "jcmd", "-l"));
        String[][] commands = {{"help", "GC.heap_dump"}, {"Thread.print", MAIN_FRAME},
                {"VM.version", "JDK " + Runtime.version().feature()},
                {"VM.flags", "-XX:MaxHeapSize=67108864"}, {"VM.system_properties", "wine=red"},
                {"VM.uptime", "\\d+\\.\\d+ s"}, {"GC.run", "Command executed successfully"},
                {"GC.heap_info", "eden space \\d+K"}, {"GC.class_histogram", BOTTLES},
                {"No.such", "Unknown diagnostic command"}};
        for (String[] command : commands) {
            expectMatch(run, command[0], command[1], Tools.jcmd(cellar, command[0]));
        }
        expectMatch(run, "jstack", MAIN_FRAME, Tools.run(run, "jstack", pid));
        expectMatch(run, "jmap", BOTTLES, Tools.run(run, "jmap", "-histo:live", pid));
        expectMatch(run, "jinfo", "(?s)wine=red.*MaxHeapSize", Tools.run(run, "jinfo", pid));
        expectMatch(run, "jinfo -flag", "=67108864", Tools.run(run, "jinfo", "-flag", "MaxHeapSize", pid));
    }

    @Scenario
    public static void heapDumps(Run run) throws Exception {
        Debuggee cellar = startWaiting(run);
        Path folder = run.newDirectory();
        Tools.jcmd(cellar, "GC.heap_dump " + folder.resolve("jcmd.hprof"));
        Tools.run(run, "jmap", "-dump:live,file=" + folder.resolve("jmap.hprof"), cellar.process().pid());
        String output = Launch.of(run, Cellar.class).arguments("beans", folder + "/bean.hprof").start()
                .awaitOutput();
        expectMatch(run, "the bean", "(?s)" + MAIN_FRAME + ".*" + BOTTLES, output);
        Launch.of(run, Cellar.class).arguments("overflow")
                .options("-Xmx32m", "-XX:+HeapDumpOnOutOfMemoryError", "-XX:HeapDumpPath=" + folder + "/full.hprof")
                .start().awaitOutput();
        for (String name : List.of("jcmd", "jmap", "bean", "full")) {
            expectBottles(run, folder.resolve(name + ".hprof"));
        }
    }

    @Scenario(compared = false)
    public static void heapOfARecording(Run run) throws Exception {
        Path folder = run.newDirectory();
        String file = folder + "/run.rec";
        Launch.of(run, Cellar.class).options("-XX:Record=" + file).arguments("empty").start().awaitOutput();
        String moment = ask(run, file, "output", "ready").split(" ")[0];
        ask(run, file, "heap", moment, folder + "/then.hprof");
        expectBottles(run, folder.resolve("then.hprof"));
    }

    private static String ask(Run run, String... question) throws Exception {
        List<String> command = new ArrayList<>(List.of(run.vm().command().get(0), "--ask"));
        command.addAll(List.of(question));
        Child child = Child.start(run, command);
        run.expect("the question's status", 0, child.awaitExit());
        return child.output();
    }

    private static void expectBottles(Run run, Path dump) throws IOException {
        Heap heap = HeapFactory.createHeap(dump.toFile());
        JavaClass type = heap.getJavaClassByName("targets.Cellar$Bottle");
        List<Instance> bottles = type.getInstances();
        run.expect(dump.getFileName() + ", years", List.of(2001, 2002, 2003, 2004, 2005, 2006, 2007),
                bottles.stream().map(bottle -> bottle.getValueOfField("year")).sorted().toList());
        Instance rack = (Instance) heap.getJavaClassByName("targets.Cellar").getValueOfStaticField("RACK");
        run.expect("the rack's size", 7, rack.getValueOfField("size"));
        run.expect("what keeps a bottle", "java.lang.Object[]",
                bottles.get(0).getNearestGCRootPointer().getJavaClass().getName());
    }
}
