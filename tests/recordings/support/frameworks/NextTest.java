import static org.testng.Assert.assertEquals;

import org.testng.SkipException;
import org.testng.annotations.AfterClass;
import org.testng.annotations.Test;

/** Tests of TestNG with each kind of outcome. */
public class NextTest {
    @Test
    public void fails() {
        assertEquals(1, 2);
    }

    @Test(dependsOnMethods = "fails")
    public void follows() {}

    @Test(invocationCount = 2)
    public void passes() {}

    @Test
    public void skips() {
        throw new SkipException("not today");
    }

    @AfterClass(alwaysRun = true)
    public void tidy() {
        throw new IllegalStateException("still open");
    }
}
