package io.gpuusher;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Clock;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The package rules of docs/architecture.md. */
class ArchitectureTest {
    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.gpuusher");

    @Test
    void theCoreIsPure() {
        noClasses()
                .that()
                .resideInAnyPackage(ours("model", "catalog", "inventory", "decision", "job", "admission"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "java.io",
                        "java.nio.file",
                        "java.net..",
                        "java.time",
                        "io.vertx..",
                        "io.fabric8..",
                        "org.slf4j..",
                        "io.gpuusher.kube..",
                        "io.gpuusher.cluster..",
                        "io.gpuusher.server..",
                        "io.gpuusher.telemetry..",
                        "io.gpuusher.tls..")
                .check(MAIN);
    }

    @Test
    void theDecisionKnowsNoJson() {
        noClasses()
                .that()
                .resideInAnyPackage(ours("model", "catalog", "inventory", "decision", "job"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("tools.jackson..")
                .check(MAIN);
    }

    @Test
    void onlyOnePackageUsesTheKubernetesClient() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.gpuusher.kube..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.fabric8.kubernetes.client..")
                .check(MAIN);
    }

    @Test
    void onlyTheWiringReadsTheSystemClock() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.gpuusher.cli..")
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(Clock.class, "systemUTC")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(MAIN);
    }

    @Test
    void nothingDependsOnTheWiring() {
        classes()
                .that()
                .resideInAPackage("io.gpuusher.cli..")
                .should()
                .onlyHaveDependentClassesThat()
                .resideInAPackage("io.gpuusher.cli..")
                .check(MAIN);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("io.gpuusher.(*)..").should().beFreeOfCycles().check(MAIN);
        slices().matching("io.gpuusher.(**)").should().beFreeOfCycles().check(MAIN);
    }

    /** Each with its subpackages. */
    private static String[] ours(String... packages) {
        return Stream.of(packages).map(name -> "io.gpuusher." + name + "..").toArray(String[]::new);
    }
}
