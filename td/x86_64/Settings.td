// The processors, systems, features and attributes that an input may name.

defvar X86Level1 = [ExtensionSSE2];
defvar X86Level2 = X86Level1 # [ExtensionSSE42, FeaturePOPCNT, FeatureCRC32];
defvar X86Level3 = X86Level2 # [FeatureLZCNT, FeatureBMI, FeatureBMI2, ExtensionAVX2];

// "native" may be any of the others, so nothing is passed in a way that depends on which.
defvar X86Processors =
    ProcessorsNamed<["x86-64", "generic", "athlon-fx", "athlon64", "k8", "opteron"],
        X86Level1>.All #
    ProcessorsNamed<["athlon64-sse3", "k8-sse3", "nocona", "opteron-sse3"], [ExtensionSSE3]>.All #
    ProcessorsNamed<["atom", "bonnell", "core2"], [ExtensionSSSE3]>.All #
    ProcessorsNamed<["penryn"], [ExtensionSSE41]>.All #
    ProcessorsNamed<["native"], X86Level1 # [FeatureUnknownHost]>.All #
    ProcessorsNamed<["x86-64-v2", "corei7", "goldmont", "goldmont-plus", "nehalem",
        "silvermont", "slm", "tremont", "westmere"], X86Level2>.All #
    ProcessorsNamed<["amdfam10", "barcelona"], [ExtensionSSE3, FeaturePOPCNT, FeatureLZCNT]>.All #
    ProcessorsNamed<["btver1"], [ExtensionSSSE3, FeaturePOPCNT, FeatureLZCNT]>.All #
    ProcessorsNamed<["bdver1", "core-avx-i", "corei7-avx", "ivybridge", "sandybridge"],
        X86Level2 # [ExtensionAVX]>.All #
    ProcessorsNamed<["bdver2", "bdver3", "btver2"],
        X86Level2 # [FeatureLZCNT, FeatureBMI, ExtensionAVX]>.All #
    ProcessorsNamed<["x86-64-v3", "alderlake", "arrowlake", "arrowlake-s", "bdver4", "broadwell",
        "clearwaterforest", "core-avx2", "gracemont", "grandridge", "haswell", "lunarlake",
        "meteorlake", "pantherlake", "raptorlake", "sierraforest", "skylake", "wildcatlake",
        "znver1", "znver2", "znver3"], X86Level3>.All #
    ProcessorsNamed<["x86-64-v4", "cannonlake", "cascadelake", "cooperlake", "diamondrapids",
        "emeraldrapids", "graniterapids", "graniterapids-d", "icelake-client", "icelake-server",
        "knl", "knm", "novalake", "rocketlake", "sapphirerapids", "skx", "skylake-avx512",
        "tigerlake", "znver4", "znver5"], X86Level3 # [ExtensionAVX512]>.All;

def : KnownSystems<"linux", [FeatureLinux]>;
def : KnownSystems<"musl", [FeatureMusl]>;
def : KnownSystems<"gnu dragonfly freebsd haiku netbsd rtems">;
def : HarmlessConstraints<"f y k Yk Ym G C">;
def : KnownCodeModels<"medium", [FeatureLargeData]>;
def : KnownModuleFlags<"SkipRaxSetup indirect_branch_cs_prefix override-stack-alignment=16">;
// No access goes through %fs but the one that reads the thread pointer.
def : KnownAttributes<"indirect-tls-seg-refs">;
def : HarmlessOptions<"x86-asm-syntax=att x86-relax-relocations">;

// Code for a kernel has the general registers alone.
def : KnownAttributes<"use-soft-float=true", [FeatureSoftFloat]>;
def : KnownAttributes<"noimplicitfloat", [FeatureIdleXMM]>;
def : ReservedWhere<AvoidsXMM.Test, (add VR128), XMMOff>;

// Extensions whose instructions are not described.
def : KnownFeatures<"amx-avx512 avx10.1 avx10.1-512 avx10.2 avx10.2-512 avx512bf16 "
    "avx512bitalg avx512bw avx512cd avx512dq avx512fp16 avx512ifma avx512vbmi avx512vbmi2 "
    "avx512vl avx512vnni avx512vp2intersect avx512vpopcntdq", [ExtensionAVX512]>;
def : KnownFeatures<"avxifma avxneconvert avxvnni avxvnniint16 avxvnniint8 f16c fma fma4 sha512 "
    "sm3 sm4 vaes vpclmulqdq xop", [ExtensionAVX]>;
def : KnownFeatures<"gfni kl sha sse4a widekl", [ExtensionSSE2]>;
def : KnownFeatures<"adx amx-bf16 amx-complex amx-fp16 amx-fp8 amx-int8 amx-movrs amx-tf32 "
    "amx-tile ccmp cf cldemote clflushopt clwb clzero cmpccxadd cx16 cx8 egpr enqcmd "
    "evex512 fsgsbase fxsr hreset invpcid lwp mmx movbe movdir64b movdiri movrs mwaitx ndd nf nopl "
    "pconfig pku ppx prefetchi ptwrite push2pop2 raoint rdpid rdpru rtm sahf "
    "serialize sgx shstk sse-unaligned-mem tbm tsxldtrk uintr usermsr waitpkg wbnoinvd x87 xsave "
    "xsavec xsaveopt xsaves zu">;

// They say which instructions are fast.
def : KnownFeatures<"allow-light-256-bit branch-hint branchfusion ermsb false-deps-getmant "
    "false-deps-lzcnt-tzcnt false-deps-mulc false-deps-mullq false-deps-perm false-deps-popcnt "
    "false-deps-range fast-11bytenop fast-15bytenop fast-7bytenop fast-bextr fast-dpwssd "
    "fast-gather fast-hops fast-imm16 fast-lzcnt fast-movbe fast-scalar-fsqrt "
    "fast-scalar-shift-masks fast-shld-rotate fast-variable-crosslane-shuffle "
    "fast-variable-perlane-shuffle fast-vector-fsqrt fast-vector-shift-masks "
    "faster-shift-than-shuffle fsrm idivl-to-divb idivq-to-divl inline-asm-use-gpr32 lea-sp "
    "lea-uses-ag macrofusion no-bypass-delay no-bypass-delay-blend no-bypass-delay-mov "
    "no-bypass-delay-shuffle pad-short-functions prefer-128-bit prefer-256-bit prefer-legacy-setcc "
    "prefer-mask-registers prefer-movmsk-over-vtest prefer-no-gather prefer-no-scatter "
    "sbb-dep-breaking slow-3ops-lea slow-incdec slow-lea slow-pmaddwd slow-pmulld slow-pmullq "
    "slow-shld slow-two-mem-ops slow-unaligned-mem-16 slow-unaligned-mem-32 "
    "tuning-fast-imm-vector-shift use-glm-div-sqrt-costs use-slm-arith-costs vzeroupper">;

let Refusal = "only 64-bit code with 64-bit pointers is described" in
def : KnownFeatures<"-64bit -64bit-mode 16bit-mode 32bit-mode x32">;
let Refusal = "every select is a CMOV" in
def : KnownFeatures<"-cmov">;
let Refusal = "no hardening against speculation is described" in
def : KnownFeatures<"harden-sls-ijmp harden-sls-ret lvi-cfi lvi-load-hardening retpoline "
    "retpoline-external-thunk retpoline-indirect-branches retpoline-indirect-calls seses">;
let Refusal = "the addresses of globals carry no tag" in
def : KnownFeatures<"tagged-globals">;
