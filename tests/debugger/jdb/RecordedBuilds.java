package jdb;

import harness.Child;
import harness.Conda;
import harness.Debuggee;
import harness.Launch;
import harness.Places;
import harness.Run;
import harness.Scenario;
import harness.Vm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A real build fails under `vitro --record`, and jdb debugs the failure from the file alone. */
public final class RecordedBuilds {
    private static final String VITRO = Vm.VITRO.command().get(0);
    private static final String POM = """
            <project>
              <modelVersion>4.0.0</modelVersion>
              <groupId>demo</groupId> <artifactId>shop</artifactId> <version>1</version>
              <properties>
                <maven.compiler.source>17</maven.compiler.source>
                <maven.compiler.target>17</maven.compiler.target>
                <reuseForks>false</reuseForks>
              </properties>
              <dependencies><dependency>
                <groupId>junit</groupId> <artifactId>junit</artifactId> <version>4.x</version>
              </dependency></dependencies>
            </project>
            """;
    private static final String BUILD_SCRIPT = """
            plugins { id 'java' }
            dependencies {
                testImplementation fileTree(dir: '/usr/share/java', include: [
                    'junit-jupiter-api', 'junit-jupiter-engine', 'junit-platform-commons',
                    'junit-platform-engine', 'junit-platform-launcher', 'opentest4j',
                    'apiguardian-api'].collect { it + '.jar' })
            }
            test {
                useJUnitPlatform()
                forkEvery = 1
                testLogging.showStandardStreams = true
                if (project.hasProperty('onVitro')) {
                    javaLauncher = javaToolchains.launcherFor {
                        languageVersion = JavaLanguageVersion.current()
                        vendor = JvmVendorSpec.matching('Vitro')
                    }
                }
            }
            """;
    private static final String PRICE_TEST = """
            public class PriceTest {
                @%1$s public void adds() {}
                @%1$s public void rounds() {
                    long clock = System.nanoTime();
                    System.out.println("the clock says " + clock);
                    assert (long) (0.29 * 100) == 29 : "a cent is lost";
                }
            }
            """;
    private static final String STOCK_TEST = """
            public class StockTest {
                @%s public void counts() {
                    System.out.println("counted on " + System.getProperty("java.vm.name"));
                }
            }
            """;
    private static final String FLAKY_TEST = """
            public class FlakyTest {
                int count;
                @org.junit.Test public void counts() throws Exception {
                    Thread other = new Thread(() -> count++);
                    other.start();
                    count++;
                    other.join();
                    org.junit.Assert.assertEquals(2, count);
                }
            }
            """;

    private final Run run;
    private final Path otherJdk;
    private final Path project;
    private final Path sources;

    private RecordedBuilds(Run run, String annotation) throws Exception {
        this.run = run;
        otherJdk = Conda.prefix("openjdk-17*").resolve("lib/jvm");
        project = run.newDirectory();
        sources = Files.createDirectories(project.resolve("src/test/java"));
        Files.writeString(sources.resolve("PriceTest.java"), PRICE_TEST.formatted(annotation));
        Files.writeString(sources.resolve("StockTest.java"), STOCK_TEST.formatted(annotation));
    }

    @Scenario(compared = false)
    public static void maven(Run run) throws Exception {
        RecordedBuilds builds = new RecordedBuilds(run, "org.junit.Test");
        Path pom = Files.writeString(builds.project.resolve("pom.xml"), POM);
        builds.recordAndDebug("Maven", List.of("mvn", "--offline", "--batch-mode",
                "-Dmaven.repo.local=/usr/share/maven-repo", "-f", pom.toString(), "test"));
    }

    @Scenario(compared = false)
    public static void huntThroughMaven(Run run) throws Exception {
        RecordedBuilds builds = new RecordedBuilds(run, "org.junit.Test");
        Files.writeString(builds.sources.resolve("FlakyTest.java"), FLAKY_TEST);
        Path pom = Files.writeString(builds.project.resolve("pom.xml"), POM);
        Path file = builds.project.resolve("found.rec");
        String report = builds.execute(1, List.of(VITRO, "--hunt=150", "-XX:Record=" + file, "--",
                "mvn", "--offline", "--batch-mode", "-Dmaven.repo.local=/usr/share/maven-repo",
                "-f", pom.toString(), "test", "-Dtest=FlakyTest"));
        run.expectContains("the story", "writes FlakyTest.count = 1", report);
        Jdb jdb = Jdb.attachAtStop(Launch.opening(run, file.toString()), builds.sources);
        run.expectContains("the test's own frame", "[1] FlakyTest.counts (FlakyTest.java:8)",
                jdb.ask("where"));
        run.expectContains("the count", "count = 1", jdb.ask("print this.count"));
    }

    /** The first build leaves a daemon running, which knows nothing of the second's recording. */
    @Scenario(compared = false)
    public static void gradle(Run run) throws Exception {
        RecordedBuilds builds = new RecordedBuilds(run, "org.junit.jupiter.api.Test");
        Path jdk = builds.project.resolve("jdk");
        builds.execute(0, List.of(VITRO, "--make-jdk", jdk.toString()));
        List<String> gradle = builds.prepareGradle(jdk);
        run.own(builds::endDaemons);
        run.expectContains("with Vitro as the toolchain", "counted on Vitro",
                builds.execute(0, with(gradle, "test", "-PonVitro", "--tests", "StockTest")));
        builds.recordAndDebug("Gradle", with(gradle, "test"));
    }

    private static List<String> with(List<String> command, String... more) {
        return Stream.concat(command.stream(), Stream.of(more)).toList();
    }

    private List<String> prepareGradle(Path toolchain) throws Exception {
        Files.writeString(project.resolve("build.gradle"), BUILD_SCRIPT);
        Files.writeString(project.resolve("settings.gradle"), "");
        Files.write(project.resolve("gradle.properties"),
                List.of("org.gradle.jvmargs=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
                        "org.gradle.daemon.idletimeout=120000",
                        "org.gradle.java.installations.auto-detect=false"));
        return List.of(Conda.prefix("gradle-*").resolve("bin/gradle").toString(), "--offline",
                "-Porg.gradle.java.installations.paths=" + toolchain,
                "--gradle-user-home", project.resolve("home").toString(),
                "--project-dir", project.toString());
    }

    /**
     * `gradle --stop` returns while the daemon still writes to its folder. The wait is bounded, since
     * a container may have nothing that reaps an orphan.
     */
    private void endDaemons() throws IOException {
        Pattern log = Pattern.compile("daemon-(\\d+)\\.out\\.log");
        for (Path version : filesIn(project.resolve("home/daemon"))) {
            for (Path file : Files.isDirectory(version) ? filesIn(version) : List.<Path>of()) {
                Matcher name = log.matcher(file.getFileName().toString());
                if (!name.matches()) continue;
                ProcessHandle.of(Long.parseLong(name.group(1))).ifPresent(daemon -> {
                    daemon.destroyForcibly();
                    daemon.onExit().completeOnTimeout(daemon, 5, TimeUnit.SECONDS).join();
                });
            }
        }
    }

    private String execute(int status, List<String> command) throws Exception {
        Child child = Child.start(run, command);
        run.expect("exit status", status, child.awaitExit());
        return child.output();
    }

    private void recordAndDebug(String tool, List<String> build) throws Exception {
        Path folder = run.newDirectory();
        List<String> command =
                new ArrayList<>(List.of(VITRO, "--record=" + folder, "--keep=failed", "--"));
        command.addAll(build);
        String output = execute(1, command);
        run.expectContains("the build", "counted on Vitro", output);
        run.expectContains("the report", "vitro: left on HotSpot, as tools: " + tool
                + "\nvitro: recorded 2 JVMs, and kept 1 file\n", output);
        Path file = folder.resolve("PriceTest.rounds.rec");
        run.expect("the files", List.of(file), filesIn(folder));
        run.expectContains("the summary", """
                1 passed, 1 failed, 0 skipped

                Failed: PriceTest.rounds
                    java.lang.AssertionError: a cent is lost
                    at PriceTest.rounds(PriceTest.java:6)
                """, execute(0, List.of(VITRO, "--ask", file.toString(), "summary")));
        Matcher clock = Pattern.compile("the clock says (\\d+)").matcher(output);
        run.check("the test has printed", clock.find());
        debug(file, clock.group(1), "JAVA_HOME=" + otherJdk);
        debug(file, clock.group(1), "PATH=" + Places.OUTPUT);
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }

    /** The variable is all of the replay's environment. */
    private void debug(Path file, String clock, String variable) throws Exception {
        Child replay = Child.start(run, List.of("env", "-i", variable, VITRO, "-XX:Replay=" + file,
                "-agentlib:jdwp=transport=dt_socket,server=y,address=127.0.0.1:0"));
        Jdb jdb = Jdb.attach(new Debuggee(run, replay), sources);
        jdb.type("stop at PriceTest:6", "cont");
        run.expectContains("the recorded clock", "clock = " + clock, jdb.ask("locals"));
        run.expectContains("an evaluation", "= \"ff\"", jdb.ask("print java.lang.Long.toHexString(255)"));
        jdb.type("print vitro.Time.backward()", "stop at PriceTest:4");
        run.expectContains("going back", "PriceTest.rounds(), line=4", jdb.type("cont"));
        jdb.quit();
        run.expect("the replay's status", 0, replay.awaitExit());
    }
}
