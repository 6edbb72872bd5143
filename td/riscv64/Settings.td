// The processors, systems, features and attributes that an input may name.

defvar RV64GC = [ExtensionC, FeatureRelax];
defvar RV64GCB = RV64GC # [FeatureZba, FeatureZbb];

defvar RISCVProcessors =
    ProcessorsNamed<["generic-rv64", "generic", "andes-ax25", "andes-ax45", "andes-nx45",
        "rocket-rv64", "sifive-s54", "sifive-s76", "sifive-u54", "sifive-u74",
        "syntacore-scr4-rv64", "syntacore-scr5-rv64"], RV64GC>.All #
    ProcessorsNamed<["andes-ax45mpv"], RV64GC # [FeatureVectorRegisters]>.All #
    ProcessorsNamed<["mips-p8700", "sifive-p550", "veyron-v1", "xiangshan-nanhu"], RV64GCB>.All #
    ProcessorsNamed<["sifive-p450"], RV64GCB # [FeatureMisaligned, ExtensionZfhmin]>.All #
    ProcessorsNamed<["sifive-x280", "sifive-x390", "syntacore-scr7", "xiangshan-kunminghu"],
        RV64GCB # [FeatureVectorRegisters]>.All #
    ProcessorsNamed<["sifive-p470", "sifive-p670", "sifive-p870", "spacemit-x60",
        "tt-ascalon-d8"], RV64GCB # [FeatureMisaligned, FeatureVectorRegisters]>.All;

def : KnownSystems<"linux", [FeatureFlushCall]>;
def : KnownSystems<"gnu musl freebsd haiku netbsd rtems">;
def : HarmlessConstraints<"R cR vr vd">;
// The medium model is any 2 GB, which code that is relative to the program counter serves.
def : KnownCodeModels<"medium">;
// The first repeats the functions' features, and the second only moves data nearer to gp.
def : KnownModuleFlags<"riscv-isa SmallDataLimit override-stack-alignment=16">;

// What -ffixed-x5 and its kin ask for. sp, gp and tp are never given to a value.
foreach n = Reservable in
def : ReservedWhere<(all_of !cast<SubtargetFeature>("FeatureReserveX"#n)),
                    (add !cast<Register>("X"#n)), "+reserve-x"#n#" keeps it for the program">;
def : KnownFeatures<"reserve-x3 reserve-x4">;

def : KnownFeatures<"b", [FeatureZba, FeatureZbb, FeatureZbs]>;
def : KnownFeatures<"rva22s64 rva22u64 zfh", [ExtensionZfhmin]>;

// Extensions whose instructions are not described: for vectors, for other user code, for the
// privileged modes, and of vendors.
def : KnownFeatures<"experimental-xrivosvisni experimental-xrivosvizip experimental-zvbc32e "
    "experimental-zvfbfa experimental-zvfofp8min experimental-zvkgs experimental-zvqdotq rva23s64 "
    "rva23u64 v xandesvbfhcvt xandesvdot xandesvpackfph xandesvsinth xandesvsintload xsfmm128t "
    "xsfmm16t xsfmm32a16f xsfmm32a32f xsfmm32a8f xsfmm32a8i xsfmm32t xsfmm64a64f xsfmm64t "
    "xsfmmbase xsfvcp xsfvfbfexp16e xsfvfexp16e xsfvfexp32e xsfvfexpa xsfvfexpa64e xsfvfnrclipxfqf "
    "xsfvfwmaccqqq xsfvqmaccdod xsfvqmaccqoq xsmtvdot xtheadvdot zvbb zvbc zve32f zve64d zve64f "
    "zve64x zvfbfmin zvfbfwma zvfh zvfhmin zvkb zvkg zvkn zvknc zvkned zvkng zvknha zvknhb zvks "
    "zvksc zvksed zvksg zvksh zvkt zvl1024b zvl128b zvl16384b zvl2048b zvl256b zvl32768b zvl32b "
    "zvl4096b zvl512b zvl64b zvl65536b zvl8192b", [FeatureVectorRegisters]>;
def : KnownFeatures<"experimental experimental-p experimental-zibi experimental-zicfiss q za128rs "
    "za64rs zabha zacas zalasr zama16b zawrs zbkb zbkc zbkx zcb zcd zce zcf zclsd zcmop zcmp "
    "zcmt zfa zfbfmin zic64b zicbom zicbop zicboz ziccamoa ziccamoc ziccif zicclsm ziccrse zicntr "
    "zifencei zihintntl zihintpause zihpm zilsd zilsd-4byte-align zimop zk zkn zknd zkne zknh "
    "zkr zks zksed zksh zkt ztso rva20s64 rva20u64 rvb23s64 rvb23u64">;
def : KnownFeatures<"experimental-smpmpmt experimental-svukte h sdext sdtrig sha shcounterenw "
    "shgatpa shlcofideleg shtvala shvsatpa shvstvala shvstvecd smaia smcdeleg smcntrpmf smcsrind "
    "smctr smdbltrp smepmp smmpm smnpm smrnmi smstateen ssaia ssccfg ssccptr sscofpmf sscounterenw "
    "sscsrind ssctr ssdbltrp ssnpm sspm ssqosid ssstateen ssstrict sstc sstvala sstvecd ssu64xl "
    "supm svade svadu svbare svinval svnapot svpbmt svvptc">;
def : KnownFeatures<"experimental-xsfmclic experimental-xsfsclic xandesbfhcvt xandesperf xcvalu "
    "xcvbi xcvbitmanip xcvelw xcvmac xcvmem xcvsimd xmipscbop xmipscmov xmipsexectl xmipslsp "
    "xqccmp xqci xqcia xqciac xqcibi xqcibm xqcicli xqcicm xqcics xqcicsr xqciint xqciio xqcilb "
    "xqcili xqcilia xqcilo xqcilsm xqcisim xqcisls xqcisync xsfcease xsifivecdiscarddlone "
    "xsifivecflushdlone xtheadba xtheadbb xtheadbs xtheadcmo xtheadcondmov xtheadfmemidx xtheadmac "
    "xtheadmemidx xtheadmempair xtheadsync xventanacondops xwchc">;

// They say which instructions are fast, or allow a shorter sequence.
def : KnownFeatures<"add-load-fusion addi-load-fusion andes45 auipc-addi-fusion auipc-load-fusion "
    "bfext-fusion conditional-cmv-fusion disable-latency-sched-heuristic "
    "disable-misched-load-clustering disable-misched-store-clustering "
    "disable-postmisched-load-clustering disable-postmisched-store-clustering dlen-factor-2 "
    "enable-vsetvli-sched-heuristic forced-atomics ld-add-fusion log-vrgather lui-addi-fusion "
    "lui-load-fusion mips-p8700 no-default-unroll no-sink-splat-operands no-trailing-seq-cst-fence "
    "optimized-nf2-segment-load-store optimized-nf3-segment-load-store "
    "optimized-nf4-segment-load-store optimized-nf5-segment-load-store "
    "optimized-nf6-segment-load-store optimized-nf7-segment-load-store "
    "optimized-nf8-segment-load-store optimized-zero-stride-load permissive-zalrsc "
    "predictable-select-expensive prefer-vsetvli-over-read-vlenb prefer-w-inst save-restore "
    "shifted-zextw-fusion short-forward-branch-ialu short-forward-branch-iload "
    "short-forward-branch-iminmax short-forward-branch-imul shxadd-load-fusion sifive7 "
    "single-element-vec-fp64 unaligned-vector-mem use-postra-scheduler ventana-veyron "
    "vl-dependent-latency vxrm-pipeline-flush zexth-fusion zextw-fusion">;

let Refusal = "all code uses RV64IMAFD, with floats in their own registers" in
def : KnownFeatures<"-64bit -a -d -f -i -m -zaamo -zalrsc -zicsr -zmmul 32bit e zdinx zfinx zhinx "
    "zhinxmin experimental-rvm23u32 rvi20u32 rvi20u64">;
let Refusal = "no landing pads are described" in
def : KnownFeatures<"experimental-zicfilp">;
let Refusal = "the addresses of globals carry no tag" in
def : KnownFeatures<"tagged-globals">;
let Refusal = "the assembler expands some of the instructions" in
def : KnownFeatures<"exact-asm">;
let Refusal = "the stack pointer moves in every frame" in
def : KnownFeatures<"reserve-x2">;
