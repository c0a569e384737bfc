package driver;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The speed of plain execution, against HotSpot's interpreter and its JIT. */
record Execution(int rounds) {
    private static final int START_UP_ROUNDS = 31;
    private static final String WARMING = "-Dwarm=1500";

    /** Vitro's interpreter alone, against HotSpot's. */
    void interpreter(String workload) throws Exception {
        Rounds<Vm> runs = new Rounds<>(rounds, List.of(Vm.INTERPRETER, Vm.XINT),
                vm -> vm.running(Places.workload(workload))).requireSame(Sample::linesWithoutTimes);
        Table table = new Table(workload, "Vitro's `-Xint`, ms", "`-Xint`, ms", "Times as fast");
        List<Double> leads = new ArrayList<>();
        for (String name : runs.reportedNames()) {
            Series vitro = runs.reportedTime(Vm.INTERPRETER, name);
            Series xint = runs.reportedTime(Vm.XINT, name);
            leads.add(xint.over(vitro));
            table.row(name, vitro, xint, leads.get(leads.size() - 1));
        }
        table.row("Geometric mean", "", "", geometricMean(leads));
    }

    void warm(String... workloads) throws Exception {
        for (String workload : workloads) againstJit(workload, Places.workload(WARMING, workload));
    }

    void natives() throws Exception {
        String path = Places.CLASSES + ":/usr/share/java/jna.jar:/usr/share/java/sqlite-jdbc.jar";
        againstJit("Natives", List.of("-cp", path, "Natives"));
    }

    private void againstJit(String title, List<String> arguments) throws Exception {
        Rounds<Vm> runs = new Rounds<>(rounds, List.of(Vm.VITRO, Vm.JIT), vm -> vm.running(arguments))
                .requireSame(Sample::linesWithoutTimes);
        Table table = new Table(title, "Vitro, ms", "JIT, ms", "Times as slow");
        List<Double> lags = new ArrayList<>();
        for (String name : runs.reportedNames()) {
            Series vitro = runs.reportedTime(Vm.VITRO, name);
            Series jit = runs.reportedTime(Vm.JIT, name);
            lags.add(vitro.over(jit));
            table.row(name, vitro, jit, vitro.over(jit));
        }
        table.row("Geometric mean", "", "", geometricMean(lags));
    }

    /** A long run whose time is spread over thousands of methods. */
    void javacItself() throws Exception {
        Path folder = Places.scratch().resolve("jdk.compiler");
        List<String> arguments = new ArrayList<>(List.of("-m", "jdk.compiler/com.sun.tools.javac.Main",
                "-nowarn", "-proc:none", "--patch-module", "jdk.compiler=" + folder, "-d", "classes"));
        List<String> sources = unpackSources(folder);
        arguments.addAll(sources);
        Rounds<Vm> runs = new Rounds<>(rounds, List.of(Vm.VITRO, Vm.JIT), vm -> vm.running(arguments));
        new Table("javac", "Vitro, ms", "JIT, ms", "Times as slow")
                .row(sources.size() + " files", runs.time(Vm.VITRO), runs.time(Vm.JIT),
                        runs.time(Vm.VITRO).over(runs.time(Vm.JIT)));
    }

    private static List<String> unpackSources(Path module) throws IOException {
        List<String> sources = new ArrayList<>();
        try (FileSystem zip = FileSystems.newFileSystem(Path.of(System.getProperty("sources")));
                Stream<Path> files = Files.walk(zip.getPath(module.getFileName().toString()))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = module.resolveSibling(file.toString());
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
                if (!file.endsWith("module-info.java")) sources.add(copy.toString());
            }
        }
        return sources;
    }

    void programs(String... names) throws Exception {
        Table table = new Table("Whole process", "Vitro, ms", "Over its `-Xint`", "Over the JIT",
                "Vitro, MB", "JIT, MB");
        for (String name : names) {
            List<String> arguments = Places.application(name);
            Rounds<Vm> runs = new Rounds<>(rounds, List.of(Vm.VITRO, Vm.INTERPRETER, Vm.JIT),
                    vm -> vm.running(arguments)).requireSame(Sample::lines);
            Series vitro = runs.time(Vm.VITRO);
            table.row(name, vitro, vitro.over(runs.time(Vm.INTERPRETER)), vitro.over(runs.time(Vm.JIT)),
                    runs.memory(Vm.VITRO), runs.memory(Vm.JIT));
        }
    }

    void startUp() throws Exception {
        Table table = new Table(
                "Start-up", "Vitro, ms", "`java`, ms", "Ratio", "Vitro, MB", "`java`, MB");
        for (String name : List.of("Hello", "HelloLambda")) {
            Rounds<Vm> runs = new Rounds<>(START_UP_ROUNDS, List.of(Vm.VITRO, Vm.JIT),
                    vm -> vm.running(Places.workload(name))).requireSame(Sample::lines);
            table.row(name, runs.time(Vm.VITRO), runs.time(Vm.JIT),
                    runs.time(Vm.VITRO).over(runs.time(Vm.JIT)), runs.memory(Vm.VITRO),
                    runs.memory(Vm.JIT));
        }
    }

    private static double geometricMean(List<Double> values) {
        return Math.exp(values.stream().mapToDouble(Math::log).average().orElseThrow());
    }
}
