// What an input or a command line may ask for besides the code itself, and what the features then
// take away. A setting that is listed nowhere is refused, if the Target says so.

// `names` has spaces between them. With no `features` and no Refusal they are harmless: the code is
// right whether they are asked for or not. Of two defs that list a name, the later counts.
class KnownSettings<string names, list<SubtargetFeature> features> {
  string Names = names;
  // Each of the names turns these on.
  list<SubtargetFeature> Features = features;
  // Why each of the names is refused.
  string Refusal = "";
}

// The parts of a triple after the first, without a version.
class KnownSystems<string names, list<SubtargetFeature> features = []>
    : KnownSettings<names, features>;
// Features that no SubtargetFeature describes. "a" stands for "+a". Listing "+a" or "-a" makes the
// other one harmless.
class KnownFeatures<string names, list<SubtargetFeature> features = []>
    : KnownSettings<names, features>;
// In these three, "key" is listed with any value, and "key=value", which comes first, with that one.
// A space in a module flag's name is written as a tilde.
class KnownAttributes<string names, list<SubtargetFeature> features = []>
    : KnownSettings<names, features> {
  // A Refusal is of functions that are defined with the attribute. With this, also of calls to them.
  bit RefusesCalls = false;
}
class KnownModuleFlags<string names, list<SubtargetFeature> features = []>
    : KnownSettings<names, features>;
class HarmlessOptions<string names> : KnownSettings<names, []>;
// Named metadata that starts with "llvm.", and the kinds that hang on a function or a variable.
class HarmlessMetadata<string names> : KnownSettings<names, []>;
// Codes in constraints of inline assembly that no AsmConstraint declares, and that leave a choice of
// places. They serve an empty template, which cannot tell those apart. List no code for one register.
class HarmlessConstraints<string names> : KnownSettings<names, []>;
// Code models that are compiled as the small one, with `features`.
class KnownCodeModels<string names, list<SubtargetFeature> features = []>
    : KnownSettings<names, features>;

// A feature that matters to the conventions or the settings, of an extension whose instructions are
// not described. A later SubtargetFeature may have the same name, which then switches both.
class KnownExtension<string name, string description, list<SubtargetFeature> implies = []>
    : SubtargetFeature<name, description, implies>;

// Where the guard holds, no code touches the registers, and a function that cannot do without them
// is refused. `reason` ends the message, as in "it needs x18, which +reserve-x18 keeps".
class ReservedWhere<dag guard, dag registers, string reason> {
  dag Guard = guard;
  dag Registers = registers;
  string Reason = reason;
}

// Refuses a function for whose features the guard holds.
class UnsupportedFeatures<dag guard, string reason> {
  dag Guard = guard;
  string Reason = reason;
}

// What holds on every machine.

def : KnownSystems<"unknown none pc elf alpine alt amazon buildroot linaro mageia oe openwrt poky "
    "redhat slackware solus suse">;
let Refusal = "it is not an ELF system, and only those are supported" in
def : KnownSystems<"aix apple coff cygwin darwin ios macho macos macosx mingw uefi win windows "
    "xcoff">;

def : KnownCodeModels<"tiny">;
let Refusal = "no description says where a kernel lies" in
def : KnownCodeModels<"kernel">;

// Promises about floats, which only allow optimisations, and the modes that the program will set.
def : KnownAttributes<"approx-func-fp-math correctly-rounded-divide-sqrt-fp-math denormal-fp-math "
    "denormal-fp-math-f32 less-precise-fpmad no-infs-fp-math no-nans-fp-math "
    "no-signed-zeros-fp-math no-trapping-math reciprocal-estimates unsafe-fp-math">;
// For the optimiser, the profiler and the front end.
def : KnownAttributes<"alloc-family alloc-variant-zeroed call-inline-cost call-threshold-bonus "
    "cfi-canonical-jump-table coro_elide_safe coro_only_destroy_when_complete fmv-features "
    "function-inline-cost function-inline-cost-multiplier function-inline-threshold "
    "gc-leaf-function inline-max-stacksize inline-remark llvm.assume memprof "
    "min-legal-vector-width modular-format no-capture-maybe-returned no-inline-line-tables "
    "no-prototype no_openmp no_openmp_routines no_sanitize_thread nooutline omp_target_num_teams "
    "omp_target_thread_limit prefer-vector-width profile-sample-accurate "
    "sample-profile-suffix-elision-policy thinlto-internalize tls-load-hoist tune-cpu "
    "uniform-work-group-size use-sample-profile vector-function-abi-variant warn-stack-size">;
// The checks of these sanitizers are in the IR already.
def : KnownAttributes<"sanitize_address sanitize_alloc_token sanitize_memory "
    "sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking sanitize_thread "
    "sanitize_thread_no_checking_at_run_time sanitize_type">;
// They tune something that is off, or that the engine does more thoroughly.
def : KnownAttributes<"no-stack-arg-probe sign-return-address-key stack-probe-size "
    "stack-protector-buffer-size">;
def : KnownAttributes<"branch-target-enforcement=false fentry-call=false "
    "function-instrument=xray-never no-frame-pointer-elim=false patchable-function-entry=0 "
    "patchable-function-prefix=0 sign-return-address=none use-soft-float=false "
    "zero-call-used-regs=skip">;

// Most of these are defaults for functions that an optimiser adds, or are for link-time optimisation.
def : KnownModuleFlags<"CFI~Canonical~Jump~Tables CG~Profile CSProfileSummary Cross-DSO~CFI "
    "EnableSplitLTOUnit EnableValueProfiling LTOPostLink Large~Data~Threshold MaxTLSAlign "
    "MemProfProfileFilename ProfileSummary SemanticInterposition StrictVTablePointers "
    "StrictVTablePointersRequirement ThinLTO UnifiedLTO Unique~Source~File~Identifier "
    "Virtual~Function~Elim alloc-token-max alloc-token-mode direct-access-external-data "
    "frame-pointer min_enum_size nosanitize_address nosanitize_dataflow nosanitize_memory "
    "nosanitize_thread openmp probe-stack stack-probe-size uwtable wchar_size winx64-eh-unwindv2">;
// Debug information is left out.
def : KnownModuleFlags<"CodeView CodeViewGHash DWARF64 Debug~Info~Version Dwarf~Version "
    "debug-info-assignment-tracking">;
def : KnownModuleFlags<"cf-protection-branch=0 cf-protection-return=0 kcfi=0">;

def : HarmlessMetadata<"llvm.commandline llvm.dbg.cu llvm.debugify llvm.errno.tbaa llvm.gcov "
    "llvm.ident PGOFuncName PGOName annotation callback dbg guid nosanitize prof section_prefix "
    "srcloc thinlto_src_file thinlto_src_module type vcall_visibility">;

def : HarmlessConstraints<"r m o V < > g X p i n s E F">;

// They choose among llc's ways to the same result, or allow an optimisation.
def : HarmlessOptions<"addrsig asm-verbose debugger-tune disable-verify dwarf-version "
    "emulated-tls=0 emulated-tls=false enable-misched enable-no-infs-fp-math "
    "enable-no-nans-fp-math enable-no-signed-zeros-fp-math enable-no-trapping-fp-math "
    "enable-unsafe-fp-math exception-model=default exception-model=dwarf fast-isel "
    "float-abi=default float-abi=hard fp-contract=fast fp-contract=on global-isel-abort mtune "
    "no-integrated-as optimize-regalloc regalloc thread-model=posix">;

// These are refused also by a Target that skips what is not listed.

let Refusal = "the engine adds no instrumentation" in
def : KnownAttributes<"fentry-call function-instrument instrument-function-entry "
    "instrument-function-entry-inlined instrument-function-exit instrument-function-exit-inlined "
    "patchable-function patchable-function-entry patchable-function-prefix sanitize_hwaddress "
    "sanitize_memtag">;

let Refusal = "the engine has no such hardening" in {
  def : KnownAttributes<"branch-target-enforcement fn_ret_thunk_extern probe-stack ptrauth-returns "
      "safestack shadowcallstack sign-return-address speculative_load_hardening "
      "zero-call-used-regs">;
  def : KnownModuleFlags<"cf-protection-branch kcfi">;
}

let Refusal = "the guard's secret is where the description says" in
def : KnownModuleFlags<"stack-protector-guard stack-protector-guard-offset "
    "stack-protector-guard-reg stack-protector-guard-symbol">;

let Refusal = "it asks for another frame or convention" in {
  def : KnownAttributes<"alignstack hybrid_patchable interrupt naked no_caller_saved_registers "
      "presplitcoroutine split-stack stackrealign use-soft-float">;
  let RefusesCalls = true in
  def : KnownAttributes<"no_callee_saved_registers">;
}

let Refusal = "give each variable a section of its own instead of '#pragma clang section'" in
def : KnownAttributes<"bss-section data-section relro-section rodata-section">;

let Refusal = "floats are computed in one way only" in
def : KnownAttributes<"noimplicitfloat strictfp">;
