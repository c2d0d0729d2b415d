# kplus {{ version }}, for a folder inside an OpenTitan checkout. Written by `kplus export`.

load("//rules:otbn.bzl", "otbn_binary", "otbn_library")

package(default_visibility = ["//visibility:public"])

# Each library is built for speed, and with the suffix _small for size. Link only one of the two.
OPTIMISATIONS = {
    "": "-O2",
    "_small": "-Os",
}

# The driver, ML-DSA, ML-KEM and the rings. Their C holds the images, so this needs no rule below.
[cc_library(
    name = "kplus" + suffix,
    srcs = glob(
        [
            "host/**/*.c",
            "host/**/*.h",
        ],
        exclude = [
            "host/embedpqc/**",
            "host/include/**",
        ],
    ),
    hdrs = glob(["host/include/kplus/*.h"]),
    copts = [optimisation],
    includes = ["host/include"],
) for suffix, optimisation in OPTIMISATIONS.items()]

EMBEDPQC_CALLS = [
    "mldsa44_tiny_pub_from_seed",
    "mldsa44_tiny_sign",
    "mldsa44_tiny_sign_deterministic",
    "mldsa44_tiny_sign_mu",
    "mldsa44_tiny_sign_mu_deterministic",
    "mldsa44_tiny_verify",
    "mldsa44_tiny_verify_mu",
]

# In place of //third_party/embedpqc:mldsa44_tiny. The linker sends every use of each call to
# __wrap_CALL, which only this target defines. So kplus wins in any link order, even if embedpqc
# still reaches the linker.
[cc_library(
    name = "mldsa44_tiny" + suffix,
    srcs = ["host/mldsa/tiny.c"] + glob([
        "host/*.h",
        "host/mldsa/*.h",
    ]),
    hdrs = ["host/embedpqc/third_party/embedpqc/mldsa44_tiny.h"],
    copts = [optimisation],
    includes = ["host/embedpqc"],
    linkopts = ["-Wl,--wrap=" + call for call in EMBEDPQC_CALLS],
    local_defines = [call + "=__wrap_" + call for call in EMBEDPQC_CALLS],
    deps = [":kplus" + suffix],
    alwayslink = True,
) for suffix, optimisation in OPTIMISATIONS.items()]

# Each image under otbn/, with those of the rings that have been exported here.
IMAGES = [source[len("otbn/"):-len(".s")] for source in glob(["otbn/*.s"])]

[otbn_library(
    name = name + "_objects",
    srcs = ["otbn/" + name + ".s"],
) for name in IMAGES]

[otbn_binary(
    name = name,
    deps = [":" + name + "_objects"],
) for name in IMAGES]
