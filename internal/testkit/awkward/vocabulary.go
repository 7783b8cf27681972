package awkward

// Each list is separated by spaces.
const (
	words = "the a an it is are there this no yes not of on in to and or two three left right behind under next " +
		"chair chairs table desk sofa lamp door window shelf bed sink tv pillow wall floor cabinet art wash " +
		"brown white black grey colour wooden round large A B C I x"
	contractions = "it's isn't aren't can't won't don't couldn't've I'm we're they've she'd you'll let's cannot gonna " +
		"wanna gotta lemme gimme 'tis 'twas y'all ma'am o'clock O'Neil l'eau d'or rock'n'roll 'em 'til 'cause " +
		"'90s '07 ain't c'mon ol' nothin' ne'er Hawai'i"
	abbreviations = "e.g. i.e. etc. vs. approx. no. No. fig. Mr. Dr. St. ft. in. sq. cm. a.m. p.m. U.S. U.S.A. Ph.D. " +
		"Inc. Jan. Mass. A. B. c. w/ w/o n/a AT&T R&D C++ C# anti- pro- 3D 2nd"

	// In numberShapes, N is a whole number and _ a space.
	numberShapes = "N N N N.N N.N .N -N +N -N.N N,N N:N N/N N_N/N N-N/N N-N N–N N.N-N.N NxN N.NxN.N N_x_N N/N/N N-N-N " +
		"N.N.N N_N_N (N)_N-N $N $N.N US$N £N €N ¥N N¢ #N N½ ¾ ⅓ ⅛ N'N\" Ne-N (N,_N) [N.N,N.N] N. N)"
	units = "m cm mm ft kg % ° °C m² m^2 -inch -seater th s 's \" ' km/h"

	stops   = ". . . . , , , ? ! ; : ... … ?! !! .. ., .) .\""
	joiners = "- - - / / _ . , : ; -- --- — – & + = ' * | \\ @ \u2011 \u00ad \u200b"

	// In wrappers, % is the wrapped text.
	wrappers = "\"%\" \"%\" '%' “%” ‘%’ «%» „%“ ``%'' \"'%'\" “%.” (%) (%) [%] {%} <%> </%> **%** *%* _%_ __%__ `%` ~~%~~ $%$"

	markup = "<p> </s> <br/> <pad> <OBJ012> <|end|> <!--x--> &amp; &lt; &gt; &quot; &apos; &nbsp; &#39; " +
		"&mdash; caf&eacute; # ## > * ``` --- ------ |---| [a](b.html) https://example.com/a?b=1&c=2 " +
		"http://example.org www.example.com example.net/room me@example.com @user #room scan.ply view_1.png 2.txt \\n"
	signs = ":) :-( ;) :D :P ^_^ -_- <3 -> => <= != == + = % & / \\ ~ ^ × ± ≈ → • · © ™ § ✓ ★ ₹ ₩ ′ ″ " +
		"😀 👍🏽 🛋️ ❤️ 👨‍👩‍👧 ¿ ¡"
	foreign = "café naïve façade Stühle Straße cafe\u0301 İzmir ışık piñata ΟΔΟΣ καρέκλα стул Диван 椅子 桌子。 是，不是！ " +
		"ソファー 의자 كرسي ٣ כיסא कुर्सी เก้าอี้ ghế ＴＶ １２ （左） H₂O µm ﬁt"
)
