// The processors, systems, features and attributes that an input may name.

defvar AArch64Processors =
    ProcessorsNamed<["generic", "a64fx", "ampere1", "ampere1a", "ampere1b", "ampere1c",
        "apple-a10", "apple-a11", "apple-a12", "apple-a13", "apple-a14", "apple-a15",
        "apple-a16", "apple-a17", "apple-a18", "apple-a19", "apple-a7", "apple-a8", "apple-a9",
        "apple-m1", "apple-m2", "apple-m3", "apple-m4", "apple-m5", "apple-s10", "apple-s4",
        "apple-s5", "apple-s6", "apple-s7", "apple-s8", "apple-s9", "c1-nano", "c1-premium",
        "c1-pro", "c1-ultra", "carmel", "cobalt-100", "cortex-a320", "cortex-a34", "cortex-a35",
        "cortex-a510", "cortex-a520", "cortex-a520ae", "cortex-a53", "cortex-a55", "cortex-a57",
        "cortex-a65", "cortex-a65ae", "cortex-a710", "cortex-a715", "cortex-a72", "cortex-a720",
        "cortex-a720ae", "cortex-a725", "cortex-a73", "cortex-a75", "cortex-a76",
        "cortex-a76ae", "cortex-a77", "cortex-a78", "cortex-a78ae", "cortex-a78c", "cortex-r82",
        "cortex-r82ae", "cortex-x1", "cortex-x1c", "cortex-x2", "cortex-x3", "cortex-x4",
        "cortex-x925", "cyclone", "exynos-m3", "exynos-m4", "exynos-m5", "falkor",
        "fujitsu-monaka", "gb10", "grace", "kryo", "neoverse-512tvb", "neoverse-e1",
        "neoverse-n1", "neoverse-n2", "neoverse-n3", "neoverse-v1", "neoverse-v2",
        "neoverse-v3", "neoverse-v3ae", "olympus", "oryon-1", "saphira", "thunderx",
        "thunderx2t99", "thunderx3t110", "thunderxt81", "thunderxt83", "thunderxt88", "tsv110",
        "native"], [ExtensionNEON]>.All;

def : KnownSystems<"linux gnu musl freebsd haiku netbsd rtems">;
def : HarmlessConstraints<"Upa Upl Uph Y">;
def : KnownModuleFlags<"branch-protection-pauth-lr=0 branch-target-enforcement=0 "
    "guarded-control-stack=0 ptrauth-elf-got=0 ptrauth-sign-personality=0 sign-return-address=0 "
    "sign-return-address-all=0 sign-return-address-with-bkey=0 override-stack-alignment=16">;
def : KnownAttributes<"branch-protection-pauth-lr=false guarded-control-stack=false">;

// What -ffixed-x18 and its kin ask for.
foreach n = !range(1, 8) # !range(9, 16) # [18] # !range(20, 29) in {
  def FeatureReserveX#n : SubtargetFeature<"reserve-x"#n, "Leave X"#n#" to the program">;
  def : ReservedWhere<(all_of !cast<SubtargetFeature>("FeatureReserveX"#n)),
                      (add XRegisters[n]), "+reserve-x"#n#" keeps it for the program">;
}

def : ReservedWhere<HasNoFP.Test, (add FPR128), FPOff>;
def : ReservedWhere<(none_of ExtensionNEON), (add FPR128), "floats need +neon">;

// Extensions whose instructions are not described. Atomics stay loops of exclusive accesses, which
// work together with every other form.
def : KnownFeatures<"CONTEXTIDREL2 all altnzcv am amvs bf16 brbe bti btie ccdp ccidx ccpp chk "
    "clrbhb cmh cmpbr complxnum cpa cssc d128 dit dotprod ecv el2vmsa el3 ete f16f32dot "
    "f16f32mm f16mm f32mm f64mm f8f16mm f8f32mm faminmax fgt flagm fmv fp16fml fp8 fp8dot2 fp8dot4 "
    "fp8fma fpac fprcvt fptoint fullfp16 gcie gcs hbc hcx i8mm ite jsconv lor ls64 lscp lse lse128 "
    "lsfe lsui lut mec mops mops-go mpam mpamv2 mte mtetc nmi nv occmo outline-atomics pan "
    "pan-rwv pauth pauth-lr pcdphint perfmon poe2 pops predres prfm-slc-target rand ras rasv2 rcpc "
    "rcpc-immo rcpc3 rdm rme sb sel2 sha2 sha3 sm4 sme sme-b16b16 sme-f16f16 sme-f64f64 sme-f8f16 "
    "sme-f8f32 sme-fa64 sme-i16i64 sme-lutv2 sme-mop4 sme-tmop sme2 sme2p1 sme2p2 sme2p3 spe "
    "spe-eef specres2 specrestrict ssbs ssve-aes ssve-bitperm ssve-fexpa ssve-fp8dot2 ssve-fp8dot4 "
    "ssve-fp8fma sve sve-aes sve-aes2 sve-b16b16 sve-b16mm sve-bfscale sve-bitperm sve-f16f32mm "
    "sve-sha3 sve-sm4 sve2 sve2-aes sve2-bitperm sve2-sha3 sve2-sm4 sve2p1 sve2p2 sve2p3 tev the "
    "tlb-rmi tlbid tlbiw tracev8.4 trbe uaops v8a vh wfxt xs">;
def : KnownFeatures<"crypto", [ExtensionAES]>;
def : KnownFeatures<"v8.1a v8.2a v8.3a v8r", [FeatureCRC]>;
def : KnownFeatures<"v8.4a v8.5a v8.6a v8.7a v8.8a v8.9a v9a v9.1a v9.2a v9.3a v9.4a v9.5a v9.6a "
    "v9.7a", [FeatureCRC, ExtensionLSE2]>;

// They say which instructions are fast.
def : KnownFeatures<"a320 a35 a510 a520 a520ae a53 a55 a57 a64fx a65 a710 a715 a72 a720 a720ae a73 "
    "a75 a76 a77 a78 a78ae a78c ampere1 ampere1a ampere1b ampere1c apple-a10 apple-a11 apple-a12 "
    "apple-a13 apple-a14 apple-a15 apple-a16 apple-a17 apple-a7 apple-m4 apple-m5 c1-nano "
    "c1-premium c1-pro c1-ultra carmel cortex-a725 cortex-r82 cortex-r82ae cortex-x1 cortex-x2 "
    "cortex-x3 cortex-x4 cortex-x925 exynosm3 exynosm4 falkor fujitsu-monaka kryo neoverse512tvb "
    "neoversee1 neoversen1 neoversen2 neoversen3 neoversev1 neoversev2 neoversev3 neoversev3AE "
    "olympus oryon-1 saphira thunderx thunderx2t99 thunderx3t110 thunderxt81 thunderxt83 "
    "thunderxt88 tsv110">;
def : KnownFeatures<"addr-lsl-slow-14 aggressive-fma aggressive-interleaving "
    "alternate-sextload-cvt-f32-pattern alu-lsl-fast arith-bcc-fusion arith-cbz-fusion "
    "ascend-store-address avoid-ldapur balance-fp-ops cmp-bcc-fusion disable-fast-inc-vl "
    "disable-latency-sched-heuristic disable-ldp disable-maximize-scalable-bandwidth disable-stp "
    "disable-unpredicated-ld-st-lower enable-select-opt exynos-cheap-as-move "
    "force-32bit-jump-tables fuse-address fuse-addsub-2reg-const1 fuse-adrp-add fuse-aes "
    "fuse-arith-logic fuse-crypto-eor fuse-csel fuse-cset fuse-literals ldp-aligned-only "
    "max-interleave-factor-4 no-bti-at-return-twice no-neg-immediates no-sve-fp-ld1r no-zcz-fpr64 "
    "predictable-select-expensive slow-misaligned-128store slow-paired-128 slow-strqro-store "
    "store-pair-suppress stp-aligned-only use-experimental-zeroing-pseudos "
    "use-fixed-over-scalable-if-equal-cost use-postra-scheduler use-reciprocal-square-root "
    "use-wzr-to-vec-move zcm-fpr128 zcm-fpr32 zcm-fpr64 zcm-gpr32 zcm-gpr64 zcz-fp-workaround "
    "zcz-fpr128 zcz-gpr32 zcz-gpr64">;

let Refusal = "no such hardening or workaround is described" in
def : KnownFeatures<"execute-only fix-cortex-a53-835769 harden-sls-blr harden-sls-nocomdat "
    "harden-sls-retbr">;
let Refusal = "only the standard's use of the registers is described" in
def : KnownFeatures<"call-saved-x10 call-saved-x11 call-saved-x12 call-saved-x13 call-saved-x14 "
    "call-saved-x15 call-saved-x18 call-saved-x8 call-saved-x9 reserve-lr-for-ra">;
let Refusal = "the thread pointer is TPIDR_EL0" in
def : KnownFeatures<"tpidr-el1 tpidr-el2 tpidr-el3 tpidrro-el0">;
