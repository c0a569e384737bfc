package driver;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What questions about a recording of ten seconds cost, over its plain replay. */
record Questions(int rounds) {
    void measure() throws Exception {
        String file = Places.scratch().resolve("baton.rec").toString();
        Finished.run(Vm.VITRO.running(Places.workload("-XX:Record=" + file, "Baton")), 0);
        List<String> replay = Vm.VITRO.running(List.of("-XX:Replay=" + file));
        String end = Finished.run(asking(file, "output"), 0).lines().get(0).split(" ")[0];
        Map<String, List<String>> commands = new LinkedHashMap<>();
        commands.put("The replay", replay);
        commands.put("`output`", asking(file, "output"));
        commands.put("`exceptions`", asking(file, "exceptions"));
        commands.put("`calls`", asking(file, "calls", "Baton.hand"));
        commands.put("`writes`", asking(file, "writes", "Baton.held"));
        commands.put("`why`", asking(file, "why", end, "baton.held"));
        Rounds<String> runs = new Rounds<>(rounds, List.copyOf(commands.keySet()), commands::get);
        Table table = new Table("Few rows", "ms", "Over the replay");
        for (String name : commands.keySet()) {
            table.row(name, runs.time(name), runs.time(name).over(runs.time("The replay")));
        }
        manyRows(file);
    }

    private void manyRows(String file) throws Exception {
        int few = 100_000;
        int many = 10 * few;
        Rounds<Integer> runs = new Rounds<>(rounds, List.of(few, many),
                count -> asking(file, "calls", "Baton.stir", "--limit", count.toString()));
        new Table("Many rows", "Rows a second", "Memory for ten times the rows, ratio")
                .row("`calls`", Math.round(many * 1000.0 / runs.time(many).median()),
                        runs.memory(many).over(runs.memory(few)));
    }

    private static List<String> asking(String file, String... question) {
        return Vm.VITRO.running(Vm.joined(List.of("--ask", file), List.of(question)));
    }
}
