# kplus, for a folder inside an OpenTitan checkout. Written by `kplus export`.

load("//rules:otbn.bzl", "otbn_binary", "otbn_library")

package(default_visibility = ["//visibility:public"])

# The driver and ML-DSA. host/images.c already holds the images, so this needs no rule below.
cc_library(
    name = "kplus",
    srcs = glob(
        [
            "host/**/*.c",
            "host/**/*.h",
        ],
        exclude = ["host/include/**"],
    ),
    hdrs = glob(["host/include/kplus/*.h"]),
    copts = ["-O2"],
    includes = ["host/include"],
)
{% for name in images %}
otbn_library(
    name = "{{ name }}_objects",
    srcs = ["otbn/{{ name }}.s"],
)

otbn_binary(
    name = "{{ name }}",
    deps = [":{{ name }}_objects"],
)
{% endfor -%}
