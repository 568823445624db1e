package io.gpuusher;

import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.gpuusher.admission.Modes;
import io.gpuusher.config.Mode;
import io.gpuusher.decision.Evaluator;
import io.gpuusher.decision.demand.PodConstraints;
import io.gpuusher.decision.filter.Feasibility;
import io.gpuusher.decision.filter.Funnel;
import io.gpuusher.decision.message.Code;
import io.gpuusher.decision.message.Severity;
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
                .resideInAnyPackage(ours("model", "catalog", "inventory", "decision", "policy", "job", "admission"))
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
    void whatIsFreeNeverReachesADenial() {
        noClasses()
                .that()
                .resideInAnyPackage(ours("model", "catalog", "inventory", "decision", "policy", "job", "admission"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(ours("usage", "availability", "diagnosis"))
                .check(MAIN);
    }

    @Test
    void availabilityIsPure() {
        noClasses()
                .that()
                .resideInAnyPackage(ours("usage", "availability", "diagnosis"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "java.io",
                        "java.nio.file",
                        "java.net..",
                        "io.vertx..",
                        "org.slf4j..",
                        "io.gpuusher.kube..",
                        "io.gpuusher.cluster..")
                .check(MAIN);
    }

    @Test
    void theDecisionKnowsNoJson() {
        noClasses()
                .that()
                .resideInAnyPackage(ours("model", "catalog", "inventory", "decision", "policy", "job"))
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

    @Test
    void onlyTheDoorCallsTheDecision() {
        noClasses()
                .that()
                .resideOutsideOfPackages(ours("decision", "admission"))
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Evaluator.class, Feasibility.class)
                .orShould()
                .callConstructor(Funnel.class, PodConstraints.class)
                .check(MAIN);
    }

    @Test
    void oneClassComparesModes() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.gpuusher.config")
                .and()
                .doNotBelongToAnyOf(Modes.class)
                .should()
                .accessFieldWhere(target(owner(type(Mode.class))))
                .orShould()
                .callMethod(Mode.class, "ordinal")
                .check(MAIN);
    }

    @Test
    void nothingReadsMeaningFromTheOrderOfCodes() {
        // A switch is compiled to ordinals, in a class of the compiler's own.
        noClasses()
                .that()
                .areNotAnonymousClasses()
                .should()
                .callMethodWhere(target(owner(type(Code.class).or(type(Severity.class))))
                        .and(target(nameMatching("compareTo|ordinal"))))
                .check(MAIN);
    }

    @Test
    void theClusterKnowsNothingOfAdmission() {
        noClasses()
                .that()
                .resideInAnyPackage(ours("cluster"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(ours("admission", "decision", "policy"))
                .check(MAIN);
    }

    /** Each with its subpackages. */
    private static String[] ours(String... packages) {
        return Stream.of(packages).map(name -> "io.gpuusher." + name + "..").toArray(String[]::new);
    }
}
