package jdb;

import harness.Background;
import harness.Debuggee;
import harness.Launch;
import harness.Places;
import harness.Run;
import harness.Scenario;
import harness.Sources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.Future;
import load.Customers;
import targets.Shop;

/** jdb inside programs of a real size. */
public final class RealPrograms {
    private static final int CUSTOMERS = 50;

    private RealPrograms() {}

    @Scenario
    public static void javac(Run run) throws Exception {
        Path classes = run.newDirectory();
        Path source = Places.EXAMPLE_SOURCES.resolve("CallChain.java");
        Debuggee debuggee = new Launch(run, "com.sun.tools.javac.Main")
                .arguments("-g", "-d", classes.toString(), source.toString())
                .suspended();
        Jdb jdb = Jdb.attach(debuggee, Places.SOURCES);
        String visitThrow = "com.sun.tools.javac.jvm.Gen.visitThrow";
        jdb.type("exclude none", "stop in " + visitThrow, "cont", "where", "locals", "print tree");
        jdb.type("print this.env.enclMethod.name", "print this.code.cp", "next",
                "print this.code.cp");
        jdb.type("step", "step up", "clear " + visitThrow, "cont");
        debuggee.expectEnd(0, "");
        run.check("the class file is the usual one", Arrays.equals(
                Files.readAllBytes(classes.resolve("CallChain.class")),
                Files.readAllBytes(Sources.compile(run, source, "-g").resolve("CallChain.class"))));
    }

    @Scenario
    public static void tomcatUnderLoad(Run run) throws Exception {
        Debuggee shop = Customers.shop(run).running();
        Jdb jdb = Jdb.attachToRunning(shop, Places.SOURCES);
        Customers customers = new Customers(shop);
        customers.arrive(CUSTOMERS);
        jdb.ask("stop at " + JdbCommands.place(Shop.class, "sample"));
        Future<Void> sample = Background.start(() -> customers.ask(0));
        run.expectContains("the stop", "targets.Shop.doGet()", jdb.awaitStop());
        for (String command :
                new String[] {"where", "locals", "print request.getQueryString()", "next"}) {
            run.note(jdb.ask(command).replaceAll("id=\\d+|exec-\\d+", "ID"));
        }
        jdb.quit();
        sample.get();
        run.check("customers were served", customers.leave(run) > 2);
    }
}
