import org.junit.Test;

/** A test of JUnit 4 that never ends. */
public class HungTest {
    @Test
    public void waits() throws InterruptedException {
        Thread.currentThread().join();
    }
}
